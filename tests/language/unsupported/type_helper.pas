{$mode objfpc}
uses SysUtils;
var n: Integer;
begin
  Writeln(n.ToString)
end.
--- compile error
5:13
does not run type helpers
--- no second opinion
It has type helpers.
