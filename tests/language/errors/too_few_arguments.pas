procedure Plot(x, y: Integer);
begin end;

begin
  Plot(1)
end.
--- compile error
5
Plot
