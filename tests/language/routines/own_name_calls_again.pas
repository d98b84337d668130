{ Inside a function with no parameters, its name in an expression is a recursive call. }
var n: Integer;

function Countdown: Integer;
begin
  Dec(n);
  if n = 0 then Countdown := 100 else Countdown := Countdown + 1
end;

begin
  n := 4;
  Writeln(Countdown)
end.
--- output
103
