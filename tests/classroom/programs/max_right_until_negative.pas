var x, m: Integer;
begin
  m := 0;
  repeat Write('mark? '); Readln(x); if x > m then m := x until x < 0;
  Writeln('best ', m)
end.
