uses Crt, Turbo3;
var
  c: Char;
  n: Integer;
  f: file of Byte;
  b: Byte;
begin
  Read(Kbd, c); Readln(Kbd, n);
  Assign(f, 'B.DAT'); Rewrite(f); Write(f, b, b, b); LongSeek(f, 1.0);
  LowVideo; HighVideo;
  Writeln(c, n, ' ', LongFileSize(f):0:1, ' ', LongFilePos(f):0:1, ' ', TextAttr)
end.
--- input
x42
--- output
x42 3.0 1.0 14
--- dialect
tp7
