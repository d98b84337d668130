var i, x, m: Integer;
begin
  m := -MaxInt;
  for i := 1 to 5 do
  begin
    repeat Readln(x) until x mod 2 = 0;
    if x > m then m := x
  end;
  Writeln(m)
end.
