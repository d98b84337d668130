type Numbers = array[0..0] of Integer;
var
  p: ^Numbers;
  i: Integer;
begin
  GetMem(p, 4 * SizeOf(Integer));
  i := 4;
  p^[i] := 1
end.
--- exit code
201
--- no second opinion
The original does not define it.
