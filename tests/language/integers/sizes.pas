type
  Mixed = record a: Byte; b: Integer end;
  Tight = packed record a: Byte; b: Longint end;
  Small = set of 0..20;
  Colour = (Red, Green);
begin
  Writeln(SizeOf(Byte), SizeOf(Shortint), SizeOf(Integer), SizeOf(Word), SizeOf(Longint));
  Writeln(SizeOf(Char), SizeOf(Boolean), SizeOf(Colour), ' ', SizeOf(string), ' ', SizeOf(Tight));
  Writeln(SizeOf(Single), ' ', SizeOf(Double), ' ', SizeOf(Extended), ' ', SizeOf(Comp));
  Writeln(SizeOf(Real), ' ', SizeOf(Mixed), ' ', SizeOf(Small), ' ', SizeOf(Pointer))
end.
--- output in tp7
11224
111 256 5
4 8 10 8
6 3 3 4
--- output in fpc
11224
111 256 5
4 8 10 8
8 4 4 8
