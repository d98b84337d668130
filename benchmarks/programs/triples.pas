program Triples;
var m, n, count: Integer;

function Gcd(a, b: Integer): Integer;
var rest: Integer;
begin
  while b <> 0 do begin rest := a mod b; a := b; b := rest end;
  Gcd := a
end;

begin
  for m := 2 to 380 do
    for n := 1 to m - 1 do
      if (Gcd(m, n) = 1) and Odd(m - n) then Inc(count);
  Writeln(count)
end.
