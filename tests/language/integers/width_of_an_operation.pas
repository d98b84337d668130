{ Turbo Pascal works in the smallest type that covers both operands, Free Pascal in 64 bits. }
var
  a, b: Integer;
  v, w: Word;
  small: Byte;
  l: Longint;
begin
  a := 200; b := 200;
  l := a * b;
  Writeln(l);
  l := Longint(a) * b;
  Writeln(l);
  a := 30000; b := 30000;
  Writeln((a + b) div 2);
  v := 1; w := 2;
  Writeln(v - w);
  w := 65535; a := 1;
  Writeln(w + a);
  small := 200;
  Writeln(small + small);
  a := -8;
  Writeln(a shr 1)
end.
--- output in tp7
-25536
40000
-2768
65535
65536
400
32764
--- output in fpc
40000
40000
30000
-1
65536
400
2147483644
