// Only Free Pascal stops a loop whose variable has passed its limit.
var
  b: Byte;
  round: Integer;
begin
  for b := 1 to 250 do Inc(b, 99);
  Writeln(b);
  for round := 1 to 2 do
    for b := 1 to 250 do b := b + 99;
  Writeln(b)
end.
--- dialect
fpc
--- output
252
252
