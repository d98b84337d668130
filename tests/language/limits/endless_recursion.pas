procedure Forever;
begin
  Forever
end;

begin
  Forever
end.
--- exit code
202
--- no second opinion
It has a segmentation fault.
