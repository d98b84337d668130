{$mode iso}
program fault(output);
var s: packed array [1..3] of char;
begin s := 'ab' end.
--- dialect
iso
--- compile error
4
exactly 3 characters
--- no second opinion
Free Pascal allows it.
