var s: string; x, m, code, i: Integer;
begin
  m := 0;
  for i := 1 to 4 do
  begin
    repeat Readln(s); Val(s, x, code) until code = 0;
    if x > m then m := x
  end;
  Writeln(m)
end.
