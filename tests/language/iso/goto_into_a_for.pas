{$mode iso}
program fault(output);
label 1;
var i: integer;
begin goto 1; for i := 1 to 3 do 1: end.
--- dialect
iso
--- compile error
5
cannot lead into a `for`
--- no second opinion
Free Pascal allows it.
