const Limit = 5;
begin
  Limit := 6
end.
--- compile error
3:3
