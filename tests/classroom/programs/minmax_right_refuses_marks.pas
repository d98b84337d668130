var n, i, x, lo, hi: Integer;
begin
  repeat Readln(n) until n in [5..20];
  lo := 20; hi := 0;
  for i := 1 to n do
  begin
    Readln(x);
    while (x < 0) or (x > 20) do begin Writeln(x, ' is no mark'); Readln(x) end;
    if x < lo then lo := x;
    if x > hi then hi := x
  end;
  Writeln(lo, '..', hi)
end.
