{$mode objfpc}
{$PACKENUM 2}{$PACKRECORDS 4}
type
  Suit = (Clubs, Hearts);
  Card = record rank: Byte; odds: Double; kind: Suit end;
  Either = record tag: Byte; case Byte of 0: (small: Byte) end;
{$Z1}{$PACKRECORDS DEFAULT}
  Tiny = (Low, High);
  Natural = record rank: Byte; odds: Double end;
begin
  Writeln(SizeOf(Suit), ' ', SizeOf(Card), ' ', SizeOf(Either), ' ', SizeOf(Tiny), ' ', SizeOf(Natural))
end.
--- dialect
fpc
--- output
2 16 5 1 16
