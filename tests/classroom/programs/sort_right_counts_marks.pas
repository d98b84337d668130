var count: array[1..10] of Integer; n, i, j, x: Integer;
begin
  Readln(n);
  for i := 1 to n do begin Readln(x); Inc(count[x]) end;
  for i := 1 to 10 do for j := 1 to count[i] do Write(i:3)
end.
