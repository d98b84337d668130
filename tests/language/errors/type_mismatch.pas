var n: Integer;
begin
  n := 'seven'
end.
--- compile error
3
Integer
string
