{$R+}
var
  t: array[1..3] of Integer;
  j: Integer;
begin
  j := 1;
  if (t[j - 1] > 0) and (j > 1) then
end.
--- exit code
201
