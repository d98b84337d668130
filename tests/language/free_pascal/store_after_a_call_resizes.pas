{$mode objfpc}
var
  left: array of Integer;
  nodes: array of record key: Integer end;

function Grown: Integer;
begin
  SetLength(left, Length(left) + 1000);
  SetLength(nodes, Length(nodes) + 1000);
  Result := Length(left)
end;

begin
  Grown;
  left[0] := Grown;
  nodes[1].key := Grown;
  Writeln(left[0], ' ', nodes[1].key)
end.
--- dialect
fpc
--- output
2000 3000
