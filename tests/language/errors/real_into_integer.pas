var n: Integer;
begin
  n := 7 / 2
end.
--- compile error
3
Integer
Real
