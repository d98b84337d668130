{$mode iso}
program fault(input, output);
var f: file of integer;
begin
  rewrite(f); reset(f); write(f, 1)
end.
--- dialect
iso
--- exit code
105
--- run-time error
not open for output
--- no second opinion
Free Pascal does not report it, or has another number for it.
