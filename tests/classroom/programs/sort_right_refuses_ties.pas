var a, b, c, t: Integer;
begin
  repeat Readln(a, b, c) until (a <> b) and (b <> c) and (a <> c);
  if a > b then begin t := a; a := b; b := t end;
  if a > c then begin t := a; a := c; c := t end;
  if b > c then begin t := b; b := c; c := t end;
  Writeln(a:4, b:4, c:4)
end.
