{$mode iso}
program fault(input, output);
var c: char;
begin
  read(c, c, c)
end.
--- dialect
iso
--- exit code
100
--- run-time error
past the end of the input
--- input
a
--- no second opinion
Free Pascal does not report it, or has another number for it.
