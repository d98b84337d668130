{$mode iso}
program numbers(input, output);
var a, b: integer; r: real; c, d: char;
begin
  read(a, c, b, d, r); writeln(a:1, c, b:1, d, r:4:1)
end.
--- dialect
iso
--- input
3,-4x2.5;
--- output
3,-4x 2.5
