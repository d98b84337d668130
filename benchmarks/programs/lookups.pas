program Lookups;
const Count = 5000;
var table: array[1..Count] of Longint;
    key, found: Longint;
    i: Integer;

function Has(key: Longint): Boolean;
var low, high, middle: Integer;
begin
  low := 1;
  high := Count;
  while low < high do
  begin
    middle := (low + high) div 2;
    if table[middle] < key then low := middle + 1 else high := middle
  end;
  Has := table[low] = key
end;

begin
  for i := 1 to Count do table[i] := Longint(i) * 7;
  for key := 1 to 40000 do if Has(key) then Inc(found);
  Writeln(found)
end.
