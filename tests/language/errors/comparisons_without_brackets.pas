var a, b: Integer;
begin
  if a > 0 and b > 0 then
end.
--- compile error
3
bracket
