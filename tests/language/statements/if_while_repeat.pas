var n: Integer;
begin
  if n = 0 then if n = 1 then Write('a') else Write('b');
  if n = 1 then else Write('c');
  while n < 3 do Inc(n);
  repeat Write(n); Dec(n) until n <= 0;
  repeat Write('once') until True;
  while False do;
  Writeln
end.
--- output
bc321once
