{$mode objfpc} { Comments { nest } in this mode. }
type Colour = (Red, Green = 1, Blue);
const Odds: array[1..3] of Integer = (1, 3, 5);
var
  c: Char;
  n: Integer;
  word: string;
  shade: (Light, Dark);
begin
  for c in 'abc' do Write(c);
  for c in ['z', 'x'] do Write(c);
  for n in Odds do Write(n);
  for shade in [Dark, Light] do Write(shade, ' ');
  word := 'two';
  case word of 'one': Writeln(1); 'two': Writeln(Blue); otherwise Writeln(0) end
end.
--- dialect
fpc
--- output
abcxz135Light Dark Blue
