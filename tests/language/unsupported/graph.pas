uses Graph;
var driver, mode: Integer;
begin
  InitGraph(driver, mode, '')
end.
--- dialect
tp7
--- compile error
1:6
Graph
