{ Turbo Pascal stops only when the variable equals the limit, so a Byte goes round again. }
var
  b: Byte;
  passes: Integer;
begin
  for b := 1 to 5 do
  begin
    Inc(passes);
    if passes = 1 then b := 250
  end;
  Writeln(passes)
end.
--- output in tp7
12
--- output in fpc
1
