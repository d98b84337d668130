const Endless = 1 / 0;
begin
end.
--- compile error
1:17
divides by zero
--- no second opinion
There it is infinity.
