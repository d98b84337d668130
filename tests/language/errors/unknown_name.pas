var total: Integer;
begin
  totl := 1
end.
--- compile error
3:3
totl
total
