var n, i, x, lo, hi: Integer;
begin
  Readln(n); lo := MaxInt; hi := -MaxInt - 1;
  for i := 1 to n do
  begin
    Readln(x);
    if x > hi then hi := x else if x < lo then lo := x
  end;
  Writeln(hi, ' ', lo)
end.
