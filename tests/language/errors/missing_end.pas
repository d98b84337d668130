var i: Integer;
begin
  for i := 1 to 2 do
  begin
    Writeln(i);
end.
--- compile error
6:4
the `begin` at 4:3 has no `end`
