type
  Inner = record values: array[1..2] of Integer end;
  Outer = record x: Integer; name: string; inner: Inner end;
var
  a, b: Outer;
  p: ^Integer;
begin
  a.x := 1; a.name := 'a'; a.inner.values[2] := 5;
  p := @b.inner.values[2];
  b := a;
  b.x := 9; b.name[1] := 'b';
  Writeln(p^);
  p^ := 6;
  Writeln(a.x, a.name, a.inner.values[2], ' ', b.x, b.name, b.inner.values[2])
end.
--- output
5
1a5 9b6
