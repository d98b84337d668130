var a, b, c, best, overall, again: Integer;
begin
  overall := -MaxInt;
  repeat
    Readln(a, b, c);
    best := a;
    if b > best then best := b;
    if c > best then best := c;
    Writeln('Largest: ', best);
    if best > overall then overall := best;
    Readln(again)
  until again = 0;
  Writeln('Of all rounds: ', overall)
end.
