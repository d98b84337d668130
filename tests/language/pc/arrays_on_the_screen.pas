type
  Line = array[-2..317] of Byte;
  Unbounded = array[0..0] of Byte;
var
  Rows: array[1..200] of Line absolute $A000:0;
  Rest: ^Unbounded;
  Kept: Line;
  i: Integer;
begin
  asm mov ax, 13h; int 10h end;
  Rows[101][-2] := 7; Inc(Rows[101, 317], 9);
  Rest := Ptr($A000, 32000); i := 319;
  Writeln(Mem[$A000:32000], ' ', Rest^[0], ' ', Rest^[i]);
  Rest^[i] := 11;
  Kept := Rows[101]; Rows[200] := Kept;
  Writeln(Mem[$A000:63680], ' ', Mem[$A000:63999]);
  asm mov ax, 13h; int 10h end;
  Writeln(Rest^[i]);
  {$R+} i := 318; Rows[101, i] := 1
end.
--- output
7 7 9
7 11
0
--- run-time error
the index 318 of Rows[101, i] is outside -2..317
--- exit code
201
--- dialect
tp7
