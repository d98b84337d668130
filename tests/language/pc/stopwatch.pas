uses Dos;
var h, m, s, c: Word; r: Registers;
begin
  SetTime(3, 0, 0, 0); SetTime(25, 0, 0, 0);
  GetTime(h, m, s, c);
  Writeln(h, ' ', MemW[$40:$6E] in [2, 3]);
  SetDate(1992, 2, 29); SetDate(1993, 2, 29); SetDate(1979, 1, 1);
  GetDate(h, m, s, c);
  Writeln(h, ' ', m, ' ', s, ' ', c);
  r.ah := $2B; r.cx := $4445; r.dx := $5351; MsDos(r);
  Writeln(r.al)
end.
--- output
3 TRUE
1992 2 29 6
255
--- dialect
tp7
