{$mode iso}
program limits(output);
var i: 1..3; n: integer;
begin
  n := 0; for i := 1 to n do write('never');
  n := 3; for i := n downto n - 2 do write(i:1);
  writeln;
  for i := 2 to n + 1 do write('never')
end.
--- dialect
iso
--- output
321
--- exit code
201
--- run-time error
4 is outside 1..3
--- no second opinion
Free Pascal does not hold this counter to its range.
