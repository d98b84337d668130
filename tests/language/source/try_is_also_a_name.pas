var on, raise: Integer;
procedure Finally; begin Write('f') end;
procedure Try; begin Write('t') end;
begin
  on := 1; raise := on;
  Try; Finally; if raise = 1 then Try else Try;
  Writeln
end.
--- output
tft
