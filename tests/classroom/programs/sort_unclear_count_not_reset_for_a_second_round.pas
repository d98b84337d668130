var a: array[1..50] of Integer; n, i, j, x: Integer; again: Char;
begin
  n := 0;
  repeat
    Readln(x);
    while x <> 0 do begin Inc(n); a[n] := x; Readln(x) end;
    for i := 1 to n - 1 do
      for j := i + 1 to n do
        if a[j] < a[i] then begin x := a[i]; a[i] := a[j]; a[j] := x end;
    for i := 1 to n do Write(a[i], ' ');
    Readln(again)
  until again = 'n'
end.
