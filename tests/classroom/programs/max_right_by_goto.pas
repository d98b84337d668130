label again;
var x, m, seen: Integer;
begin
  seen := 0;
again:
  Readln(x);
  if (x < 1) or (x > 10) then begin Writeln('From 1 to 10'); goto again end;
  if (seen = 0) or (x > m) then m := x;
  Inc(seen);
  if seen < 4 then goto again;
  Writeln(m)
end.
