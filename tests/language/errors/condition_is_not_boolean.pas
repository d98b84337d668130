var n: Integer;
begin
  while n do
end.
--- compile error
3:9
Boolean
Integer
