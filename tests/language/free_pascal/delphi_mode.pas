{$mode delphi}
var
  s: string;
  i: Integer;
begin
  for i := 1 to 300 do s := s + 'x';
  Writeln(Length(s), ' ', SizeOf(Integer), ' ', MaxInt)
end.
--- dialect
fpc
--- output
300 4 2147483647
