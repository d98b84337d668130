var a, b, c: Integer;
begin
  Write('Three numbers: ');
  Readln(a, b, c);
  if (a >= b) and (a >= c) then Write('N1 wins')
  else if b >= c then Write('N2 wins')
  else Write('N3 wins')
end.
