var a, b, c: Integer;
begin
  Write('Three numbers: ');
  Readln(a, b, c);
  if a > b then Write('The first')
  else if b > c then Write('The second')
  else Write('The third')
end.
