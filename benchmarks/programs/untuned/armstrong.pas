program Armstrong;
var n, rest, sum: Longint;
    digits: Integer;

function Power(base, exponent: Integer): Longint;
var i: Integer;
    p: Longint;
begin
  p := 1;
  for i := 1 to exponent do p := p * base;
  Power := p
end;

begin
  for n := 10 to 30000 do
  begin
    digits := 0;
    rest := n;
    repeat
      digits := digits + 1;
      rest := rest div 10
    until rest = 0;
    sum := 0;
    rest := n;
    while rest <> 0 do
    begin
      sum := sum + Power(rest mod 10, digits);
      rest := rest div 10
    end;
    if sum = n then Writeln(n)
  end
end.
