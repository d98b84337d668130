var
  count: Integer;
  Count: Real;
begin
end.
--- compile error
3:3
Count
