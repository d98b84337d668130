var a, b, c: Integer;
begin
  Write('Three numbers: ');
  Readln(a, b, c);
  if a > b then Writeln(a);
  if b > c then Writeln(b);
  if (c >= a) and (c >= b) then Writeln(c)
end.
