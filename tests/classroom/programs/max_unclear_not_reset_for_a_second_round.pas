var n, i, x, best: Integer; again: Char;
begin
  best := -MaxInt;
  repeat
    Readln(n);
    for i := 1 to n do begin Readln(x); if x > best then best := x end;
    Writeln('Largest: ', best);
    Write('Again? '); Readln(again)
  until UpCase(again) <> 'Y';
  Writeln('Goodbye')
end.
