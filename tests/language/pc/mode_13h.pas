const Vga = Ptr($A000, 0);
var
  Pixels: array[0..199, 0..319] of Byte absolute $A000:0;
  Buffer: Pointer;
  x, y: Integer;
begin
  asm mov ax, 13h; int 10h end;
  Writeln(Mem[$40:$49], ' ', MemW[0:$44A]);
  FillChar(Vga^, 64000, 9);
  x := 5; y := 150;
  Mem[$A000:y * 320 + x] := 44;
  Writeln(Pixels[150, 5], ' ', Pixels[150, 6]);
  GetMem(Buffer, 64000);
  Mem[Seg(Buffer^):Ofs(Buffer^) + 63999] := 3;
  Move(Buffer^, Ptr($A000, 0)^, 64000);
  Writeln(Pixels[150, 5], ' ', Pixels[199, 319]);
  Port[$3C8] := 255;
  for x := 1 to 6 do Port[$3C9] := 60 + x;
  Port[$3C7] := 0;
  repeat until Port[$3DA] and 8 = 0;
  repeat until Port[$3DA] and 8 <> 0;
  Writeln(Port[$3C9], ' ', Port[$3C9], ' ', Port[$3C9])
end.
--- output
19 40
44 9
0 3
0 1 2
--- dialect
tp7
