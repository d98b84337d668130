label Out;
begin
  goto Out
end.
--- compile error
3
Out
