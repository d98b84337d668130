begin
  Writln('a')
end.
--- compile error
2:3
Writln
