procedure Later; forward;
begin
end.
--- compile error
1
Later
