type
  Operation = function(a, b: Integer): Integer;
  Action = procedure;
var
  table: array[1..2] of Operation;
  act: Action;

function Add(a, b: Integer): Integer; far;
begin Add := a + b end;

{$F+}
function Times(a, b: Integer): Integer;
begin Times := a * b end;

procedure Hello;
begin Write('hello ') end;

function Fold(f: Operation; n: Integer): Integer;
begin
  if n = 1 then Fold := 1 else Fold := f(n, Fold(f, n - 1))
end;

begin
  table[1] := Add; table[2] := Times;
  Writeln(Fold(table[1], 4), ' ', Fold(Times, 4), ' ', table[2](6, 7));
  Write(Assigned(act), ' ');
  act := Hello;
  act;
  Writeln(@act = @Hello)
end.
--- output
10 24 42
FALSE hello TRUE
