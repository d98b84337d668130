var a, b: string[20]; t: string[5];
begin
  Readln(a); Readln(b);
  if a > b then begin t := a; a := b; b := t end;
  Writeln(a); Writeln(b)
end.
