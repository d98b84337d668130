program calls(output);
  procedure nothing; begin end;
  procedure dive(depth: integer; procedure leave);
  label 1;
    procedure back; begin goto 1 end;
  begin
    if depth = 1 then dive(2, back) else if depth < 4 then dive(depth + 1, leave) else leave;
    write('after');
  1: write(depth:2)
  end;
begin
  dive(0, nothing); writeln
end.
--- dialect
iso
--- output
 1after 0
