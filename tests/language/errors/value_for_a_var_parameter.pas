procedure Clear(var n: Integer);
begin n := 0 end;

begin
  Clear(5)
end.
--- compile error
5:9
constant
