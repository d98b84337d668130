program Sieve;
const Max = 30000;
var composite: array[2..Max] of Boolean;
    round, i, count: Integer;
    j: Longint;
begin
  for round := 1 to 40 do
  begin
    for i := 2 to Max do composite[i] := False;
    count := 0;
    for i := 2 to Max do
      if not composite[i] then
      begin
        Inc(count);
        j := Longint(i) * i;
        while j <= Max do begin composite[j] := True; j := j + i end
      end
  end;
  Writeln(count)
end.
