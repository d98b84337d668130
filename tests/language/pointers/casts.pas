type
  Halves = record low, high: Word end;
  Bytes = array[0..3] of Byte;
  PWord = ^Word;
var
  l: Longint;
  i: Integer;
  c: Char;
begin
  i := -1;
  Writeln(Byte(i), ' ', Word(i), ' ', Shortint(200), ' ', Char(65), Integer('a'), Boolean(1));
  l := $00020001;
  Halves(l).high := 3; Bytes(l)[1] := 1;
  Writeln(l, ' ', Halves(l).low, ' ', PWord(@l)^);
  Byte(c) := 66; Inc(Byte(c));
  Writeln(c)
end.
--- output
255 65535 -56 A97TRUE
196865 257 257
C
