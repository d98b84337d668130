uses SysUtils, Math;
begin
  Writeln(IntToStr(12) + UpperCase('ab'), StrToInt('7') + Max(2, 3), Power(2, 10):5:0)
end.
--- dialect
fpc
--- output
12AB10 1024
