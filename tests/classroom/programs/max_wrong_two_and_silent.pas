var a, b: Real;
begin
  Write('a='); Readln(a); Write('b='); Readln(b);
  if a > b then Writeln('max=', a);
  if b > a then Writeln('max=', b);
  Writeln('Goodbye')
end.
