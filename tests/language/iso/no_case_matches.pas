{$mode iso}
program fault(input, output);
var n: integer;
begin
  n := 3; case n of 1: ; otherwise end; case n of 1, 2: end
end.
--- dialect
iso
--- exit code
201
--- run-time error
no label of this `case`
--- no second opinion
Free Pascal has no `otherwise` in its ISO mode.
