{$mode iso}
program fault(input, output);
var n: integer;
begin
  n := -2; writeln(7 mod n)
end.
--- dialect
iso
--- exit code
201
--- run-time error
-2 is outside 1..
--- no second opinion
Free Pascal does not report it, or has another number for it.
