var a, b, c: Integer;
begin
  Write('Three numbers: ');
  Readln(a, b, c);
  if (a > b) and (a > c) then Write('A');
  if (b > a) and (b > c) then Write('B');
  if (c > a) and (c > b) then Write('C')
end.
