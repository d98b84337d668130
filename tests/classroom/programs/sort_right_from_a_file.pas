var a: array[1..20] of Integer; n, i, j, t: Integer;
  f: Text;
begin
  Assign(f, 'numbers.txt'); Reset(f); n := 0;
  while not SeekEof(f) do begin Inc(n); Read(f, a[n]) end;
  Close(f);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  Assign(f, 'numbers.txt'); Rewrite(f);
  for i := 1 to n do Writeln(f, a[i]);
  Close(f)
end.
