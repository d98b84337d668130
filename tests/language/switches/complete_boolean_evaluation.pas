function Said(c: Char; value: Boolean): Boolean;
begin Write(c); Said := value end;

begin
  if Said('a', False) and Said('b', True) then;
  if Said('c', True) or Said('d', True) then;
  {$B+}
  if Said('e', False) and Said('f', True) then;
  if Said('g', True) or Said('h', True) then;
  Writeln
end.
--- output
acefgh
