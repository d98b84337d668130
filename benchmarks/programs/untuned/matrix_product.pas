program MatrixProduct;
const N = 80;
type Matrix = array[1..N, 1..N] of Real;
var a, b, c: Matrix;
    i, j: Integer;
    trace: Real;

procedure Multiply(var a, b, c: Matrix);
var i, j, k: Integer;
    sum: Real;
begin
  for i := 1 to N do
    for j := 1 to N do
    begin
      sum := 0;
      for k := 1 to N do sum := sum + a[i, k] * b[k, j];
      c[i, j] := sum
    end
end;

begin
  for i := 1 to N do
    for j := 1 to N do
    begin
      a[i, j] := (i + j) / 4;
      b[i, j] := (i - j) / 8 + 1
    end;
  Multiply(a, b, c);
  Multiply(c, b, a);
  trace := 0;
  for i := 1 to N do trace := trace + a[i, i];
  Writeln(trace:0:1)
end.
