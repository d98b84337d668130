program Queens;
const N = 9;
var column: array[1..N] of Boolean;
    rising: array[2..2 * N] of Boolean;
    falling: array[1 - N..N - 1] of Boolean;
    found: Longint;

procedure Place(row: Integer);
var c: Integer;
begin
  if row > N then Inc(found)
  else
    for c := 1 to N do
      if not column[c] and not rising[row + c] and not falling[row - c] then
      begin
        column[c] := True; rising[row + c] := True; falling[row - c] := True;
        Place(row + 1);
        column[c] := False; rising[row + c] := False; falling[row - c] := False
      end
end;

begin
  found := 0;
  Place(1); Place(1); Place(1); Place(1); Place(1);
  Writeln(found)
end.
