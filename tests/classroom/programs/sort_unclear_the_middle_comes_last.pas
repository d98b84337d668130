var a, b, c, t: Integer;
begin
  Readln(a, b, c);
  if a > b then begin t := a; a := b; b := t end;
  if a > c then begin t := a; a := c; c := t end;
  if b > c then begin t := b; b := c; c := t end;
  Writeln('Smallest ', a, ', largest ', c, ', middle ', b)
end.
