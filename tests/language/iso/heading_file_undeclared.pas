{$mode iso}
program fault(output, data);
begin end.
--- dialect
iso
--- compile error
2
declare it as a file
--- no second opinion
Free Pascal allows it.
