type
  Suit = (Clubs, Diamonds, Hearts, Spades);
  Reds = Diamonds..Hearts;
  Digit = '0'..'9';
var
  s: Suit;
  r: Reds;
  small: -5..5;
begin
  for s := Low(Suit) to High(Suit) do Write(Ord(s));
  r := High(Reds); s := Pred(r); Inc(s, 2); small := Low(small);
  Writeln(' ', Ord(r), Ord(s), ' ', s > r, ' ', Suit(2) = Hearts, ' ', High(Digit), small);
  Writeln(True, False:6, Ord(True), ' ', False < True, ' ', Succ('a'), ' ', True xor True)
end.
--- output
0123 23 TRUE TRUE 9-5
TRUE FALSE1 TRUE b FALSE
