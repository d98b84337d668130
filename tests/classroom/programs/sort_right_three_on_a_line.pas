var a, b, c, t: Char;
begin
  Readln(a, b, c);
  if a > b then begin t := a; a := b; b := t end;
  if b > c then begin t := b; b := c; c := t end;
  if a > b then begin t := a; a := b; b := t end;
  Writeln(a, b, c)
end.
