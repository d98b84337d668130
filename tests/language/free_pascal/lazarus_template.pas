program Project1;
{$mode objfpc}{$H+}
uses Classes, SysUtils;
var
  s: string;
  wide: array[1..2] of Int64;
begin
  WriteStr(s, 1, '|', 2.5:5:1, True:5);
  FillQWord(wide, 2, 7);
  Writeln(s, wide[2], ' ', MaxSmallint);
  Writeln(BsrDWord(9), BsfQWord(8), ' ', BsrDWord(0), ' ', SarLongint(-8), SarInt64(-8, 2))
end.
--- dialect
fpc
--- output
1|  2.5 TRUE7 32767
33 255 -4-2
