uses Dos;
type Font = array[0..255, 0..7] of Byte;
var
  Whole, Upper: ^Font;
  r: Registers;
begin
  GetIntVec($43, Pointer(Whole)); GetIntVec($1F, Pointer(Upper));
  Writeln(Whole^[219, 3], ' ', Upper^[219 - 128, 3], ' ', Mem[$F000:$FA6E + 8 * 65 + 3] = Whole^[65, 3]);
  r.ax := $4A11; Intr($2F, r);
  Writeln(r.ax = $4A11);
  r.ah := $62; MsDos(r);
  Writeln(r.bx = PrefixSeg);
  r.ax := $13; Intr($10, r);
  Port[$3C8] := 0; Port[$3C9] := 9;
  r.ax := $1201; r.bl := $31; Intr($10, r);
  r.ax := $13; Intr($10, r);
  Port[$3C7] := 0;
  Writeln(Port[$3C9])
end.
--- output
255 255 TRUE
TRUE
TRUE
9
--- dialect
tp7
