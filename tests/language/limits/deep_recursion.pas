function Depth(n: Longint): Longint;
begin
  if n = 0 then Depth := 0 else Depth := Depth(n - 1) + 1
end;

begin
  Writeln(Depth(100000))
end.
--- output
100000
