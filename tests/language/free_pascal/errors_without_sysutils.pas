{$mode objfpc}
var zero: Integer;
begin
  zero := 0;
  try Writeln(1 div zero) except Writeln('handled') end;
  try Writeln(1 div zero) finally Writeln('closed') end
end.
--- dialect
fpc
--- output
handled
closed
--- exit code
200
--- run-time error
division by zero
