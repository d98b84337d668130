program Simpson;
const Steps = 300000;
var i: Longint;
    h, sum: Real;

function F(x: Real): Real;
begin F := Sqrt(1 + x * x) * Exp(-x) end;

begin
  h := 2 / Steps;
  sum := F(0) + F(2);
  for i := 1 to Steps - 1 do
    if Odd(i) then sum := sum + 4 * F(i * h) else sum := sum + 2 * F(i * h);
  Writeln(sum * h / 3:0:6)
end.
