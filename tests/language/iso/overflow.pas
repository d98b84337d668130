{$mode iso}
program fault(input, output);
var n: integer;
begin
  n := maxint; n := n + 1
end.
--- dialect
iso
--- exit code
201
--- run-time error
2147483648 is outside
