uses Counter;
begin
  hidden := 1
end.
--- compile error
3:3
hidden
