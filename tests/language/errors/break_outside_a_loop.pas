begin
  Break
end.
--- compile error
2:3
loop
