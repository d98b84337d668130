program Collatz;
var start, n, steps, longest, best: Longint;
begin
  longest := 0;
  for start := 1 to 20000 do
  begin
    n := start;
    steps := 0;
    while n <> 1 do
    begin
      if n mod 2 = 0 then n := n div 2 else n := 3 * n + 1;
      steps := steps + 1
    end;
    if steps > longest then begin longest := steps; best := start end
  end;
  Writeln(best, ' ', longest)
end.
