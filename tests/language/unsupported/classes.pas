{$mode objfpc}
type Animal = class end;
begin
end.
--- compile error
2:15
does not run classes
--- no second opinion
It has classes.
