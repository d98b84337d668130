{$mode iso}
program fault(input, output);
var f: text;
begin
  reset(f)
end.
--- dialect
iso
--- exit code
102
--- run-time error
listed in the program's heading
--- no second opinion
Free Pascal does not report it, or has another number for it.
