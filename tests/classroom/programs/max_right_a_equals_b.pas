var a, b: Real;
begin
  Write('a='); Readln(a); Write('b='); Readln(b);
  if a = b then Writeln('a=b') else if a > b then Writeln('max=', a) else Writeln('max=', b)
end.
