program Fibonacci;

function Fib(n: Integer): Longint;
begin
  if n < 2 then Fib := n else Fib := Fib(n - 1) + Fib(n - 2)
end;

begin
  Writeln(Fib(30))
end.
