var a, b, t: Integer; low, high: string;
begin
  Readln(a, b);
  if a > b then begin t := a; a := b; b := t end;
  Str(a, low); Str(b, high);
  Writeln(low + '-' + high)
end.
