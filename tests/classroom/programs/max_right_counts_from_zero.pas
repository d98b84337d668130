var a: array[0..9] of Integer; n, i, m: Integer;
begin
  Readln(n);
  if (n < 2) or (n > 10) then begin Writeln('From 2 to 10, please'); Halt end;
  i := 0;
  while i < n do begin Readln(a[i]); Inc(i) end;
  m := a[0];
  for i := 1 to n - 1 do if a[i] > m then m := a[i];
  Writeln(m)
end.
