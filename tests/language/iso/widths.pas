{$mode iso}
program widths(output);
var word: packed array [1..5] of char; r: real; n: integer;
begin
  word := 'hello'; r := 1.5; n := 2;
  writeln(42, true, false, 'x', word);
  writeln(42:1, true:n, word:n, word:7, 'abc':2, 'c':3);
  writeln(r, r:12, r:8:2)
end.
--- dialect
iso
--- output
         42 truefalsexhello
42trhe  helloab  c
 1.5000000000000000e+000 1.5000e+000    1.50
