program halfway(output);
label 9;
  function stop: integer;
  begin stop := 0; goto 9 end;
begin
  writeln('first', stop);
9: writeln(' last')
end.
--- dialect
iso
--- output
first last
