var
  n: Longint; // It is enough to choose the dialect.
  s: string;
begin
  n := 1; n += 4; n *= 3; n -= 1;
  s := 'a'; s += 'b';
  Writeln(n, s, SizeOf(Real))
end.
--- dialect
fpc
--- output
14ab8
