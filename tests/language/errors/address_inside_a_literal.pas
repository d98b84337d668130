var p: ^Char;
begin
  p := @'abc'[1];
  p^ := 'x'
end.
--- compile error
3
--- no second opinion
It compiles, and then writes to read-only memory.
