var p: record width: Integer end;
begin
  p.widht := 1
end.
--- compile error
3:5
width
