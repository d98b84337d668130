uses Crt;
var a, b, c: Integer;
begin
  Readln(a, b, c);
  if a > b then c := b;
  Writeln(c);
  repeat until KeyPressed
end.
