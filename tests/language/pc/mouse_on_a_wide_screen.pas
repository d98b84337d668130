uses Dos, Graph;
var
  r: Registers;
  Driver, Mode: Integer;
begin
  Driver := InstallUserDriver('SVGA256', nil); Mode := 3;
  InitGraph(Driver, Mode, '');
  r.ax := 4; r.cx := 700; r.dx := 50; Intr($33, r);
  r.ax := 3; Intr($33, r);
  Writeln(GetMaxX, ' ', r.bx)
end.
--- output
799 0
--- dialect
tp7
