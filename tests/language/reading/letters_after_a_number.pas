var n: Integer;
begin
  Readln(n)
end.
--- input
12abc
--- exit code
106
