program DigitSets;
type Digits = set of 0..9;
var n, rest, distinct, allEven: Longint;
    seen: Digits;
    repeated: Boolean;
begin
  distinct := 0; allEven := 0;
  for n := 1 to 200000 do
  begin
    seen := []; repeated := False; rest := n;
    while rest > 0 do
    begin
      if rest mod 10 in seen then repeated := True;
      seen := seen + [rest mod 10];
      rest := rest div 10
    end;
    if not repeated then Inc(distinct);
    if seen <= [0, 2, 4, 6, 8] then Inc(allEven)
  end;
  Writeln(distinct, ' ', allEven)
end.
