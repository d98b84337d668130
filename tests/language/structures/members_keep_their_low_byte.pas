var
  low, high: Integer;
  held: set of Byte;
begin
  low := 300;
  high := 1000;
  held := [low..high];
  Writeln(44 in [low], 43 in [low..high], 232 in [low..high], 233 in [low..high]);
  Writeln(44 in held, 43 in held, 232 in held, 233 in held)
end.
--- output
TRUEFALSETRUEFALSE
TRUEFALSETRUEFALSE
