var r: Real;
begin
  Readln(r)
end.
--- input
3,5
--- exit code
106
