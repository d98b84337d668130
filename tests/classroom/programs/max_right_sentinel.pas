var x, m: Integer;
begin
  Readln(x); m := x;
  while x <> 0 do begin if x > m then m := x; Readln(x) end;
  Writeln('Largest:', m)
end.
