type Screen = array[1..1000] of Byte;
var
  Typed: ^Screen;
  Signed: array[0..1] of ShortInt;
  Segment: Word;

procedure Stripe(var First: Byte);
begin
  FillChar(First, 3, 7)
end;

begin
  New(Typed);
  Segment := Seg(Typed^);
  Mem[Segment:0] := 5; Inc(Mem[Segment:0]); Mem[Segment:999] := Mem[Segment:0] + 255;
  Stripe(Mem[Segment:10]);
  Writeln(Typed^[1], ' ', Typed^[1000], ' ', Typed^[13]);
  Mem[Seg(Signed):Ofs(Signed) + 1] := 255;
  Writeln(Signed[1]);
  asm mov ax, 13h; int 10h end;
  Stripe(Mem[$A000:10]);
  Writeln(Mem[$A000:12], ' ', Mem[$A000:13]);
  asm mov ax, 12h; int 10h end;
  Mem[$A000:0] := 1
end.
--- output
6 5 7
-1
7 0
--- not run
the bit planes of mode 12h
--- dialect
tp7
