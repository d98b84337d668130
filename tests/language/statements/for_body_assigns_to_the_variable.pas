var i: Integer;
begin
  for i := 1 to 9 do
  begin
    Write(i:2);
    if i = 2 then i := 6
  end;
  Writeln
end.
--- output
 1 2 7 8 9
