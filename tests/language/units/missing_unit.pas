uses Nowhere;
begin
end.
--- compile error
1:6
Nowhere
