program Permutations;
const Size = 8;
var p: array[1..Size] of Integer;
    i: Integer;
    deranged: Longint;

procedure Swap(var a, b: Integer);
var spare: Integer;
begin spare := a; a := b; b := spare end;

procedure Arrange(k: Integer);
var i: Integer;
    moved: Boolean;
begin
  if k > Size then
  begin
    moved := True;
    for i := 1 to Size do if p[i] = i then moved := False;
    if moved then Inc(deranged)
  end
  else
    for i := k to Size do begin Swap(p[k], p[i]); Arrange(k + 1); Swap(p[k], p[i]) end
end;

begin
  for i := 1 to Size do p[i] := i;
  Arrange(1);
  Writeln(deranged)
end.
