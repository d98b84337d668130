uses Crt, Dos;
var
  r: Registers;
  Text: string;
  Old: Pointer;
begin
  r.ah := 2; r.bh := 0; r.dh := 4; r.dl := 9; Intr($10, r);
  r.ax := $092A; r.bl := $4F; r.cx := 3; Intr($10, r);
  Writeln(MemW[$B800:2 * (4 * 80 + 11)] = $4F2A, ' ', WhereX, ' ', WhereY);
  r.ax := $0601; r.bh := 7; r.cx := 0; r.dx := $184F; Intr($10, r);
  Writeln(Chr(Mem[$B800:2 * (3 * 80 + 9)]));
  r.ah := 1; Intr($16, r);
  Writeln(r.Flags and FZero = 0, ' ', r.ah, Chr(r.al), ReadKey);
  r.ah := 0; Intr($16, r);
  Writeln(r.ah, Chr(r.al));
  Text := 'from DOS$ never';
  r.ah := 9; r.ds := Seg(Text[1]); r.dx := Ofs(Text[1]); MsDos(r);
  Writeln;
  r.ax := 0; Intr($33, r);
  Writeln(r.ax, ' ', r.bx);
  r.ax := $1112; Intr($10, r);
  Writeln(Mem[$40:$84], ' ', Hi(WindMax));
  GetIntVec($1C, Old); SetIntVec($1C, Old);
  r.ax := $4C07; MsDos(r)
end.
--- input
aQ
--- output
TRUE 15 5
T
TRUE 30aa
16Q
from DOS
65535 2
49 49
--- exit code
7
--- dialect
tp7
