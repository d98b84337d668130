var
  n: Integer;
  a: array[1..3] of Integer;
  p, q: ^Integer;
  anything: Pointer;
begin
  p := @n; p^ := 5; Inc(n);
  anything := p; q := anything;
  Writeln(q^, p = q, q = @a[1]);
  p := @a[1]; q := Addr(a[2]);
  Inc(p); p^ := 7;
  Writeln(a[2], p = q)
end.
--- output
6TRUEFALSE
7TRUE
