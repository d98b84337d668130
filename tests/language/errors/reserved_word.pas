var end: Integer;
begin
end.
--- compile error
1:5
reserved word
