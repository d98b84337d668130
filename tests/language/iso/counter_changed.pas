{$mode iso}
program fault(output);
var i: integer;
begin for i := 1 to 3 do i := 3 end.
--- dialect
iso
--- compile error
4
i counts this loop
