program Goldbach;
var n, p, hardest, largest: Integer;

function IsPrime(n: Integer): Boolean;
var d: Integer;
    prime: Boolean;
begin
  prime := n >= 2;
  d := 2;
  while prime and (d * d <= n) do
  begin
    if n mod d = 0 then prime := False;
    d := d + 1
  end;
  IsPrime := prime
end;

begin
  largest := 0;
  n := 4;
  while n <= 12000 do
  begin
    p := 2;
    while not (IsPrime(p) and IsPrime(n - p)) do p := p + 1;
    if p > largest then begin largest := p; hardest := n end;
    n := n + 2
  end;
  Writeln(hardest, ' = ', largest, ' + ', hardest - largest)
end.
