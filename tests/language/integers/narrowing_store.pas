var
  b: Byte;
  s: Shortint;
  i: Integer;
  w: Word;
  l: Longint;
begin
  b := 250; b := b + 10;
  i := 32767; i := i + 1;
  s := 127; Inc(s);
  w := 0; Dec(w);
  l := MaxLongint; l := l + 1;
  Writeln(b, ' ', i, ' ', s, ' ', w, ' ', l);
  l := $12345678;
  b := l; s := l shr 1; i := l * 2; w := -l;
  Writeln(b, ' ', s, ' ', i, ' ', w)
end.
--- output
4 -32768 -128 65535 -2147483648
120 60 -21264 43400
