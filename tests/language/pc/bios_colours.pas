uses Dos;
var
  Pixels: array[0..199, 0..319] of Byte absolute $A000:0;
  r: Registers;
begin
  r.ax := $13; Intr($10, r);
  r.ax := $0EDB; r.bx := 200; Intr($10, r);
  r.ax := $09DB; r.bx := 44; r.cx := 2; Intr($10, r);
  r.ax := $0600; r.bh := 48; r.cx := $0A02; r.dx := $0C10; Intr($10, r);
  r.ax := $0601; r.bh := 49; Intr($10, r);
  r.ah := 2; r.dx := $1400; Intr($10, r);
  Writeln(Pixels[3, 3], ' ', Pixels[3, 19], ' ', Pixels[80, 16], ' ', Pixels[103, 135], ' ', Pixels[104, 135])
end.
--- output
█200 44 48 49 0
--- dialect
tp7
