var a: array[1..20] of Integer; n, i, j, t: Integer;
  done: Boolean;
begin
  Readln(n);
  for i := 1 to n do Readln(a[i]);
  repeat
    done := True;
    for j := 1 to n - 1 do
      if a[j] >= a[j + 1] then begin done := False; begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end end
  until done;
  for i := 1 to n do Write(a[i], ' ');
end.
