program RecordSort;
const N = 1000;
type Pupil = record mark: Integer; name: string[10]; height: Real end;
var form: array[1..N] of Pupil;
    spare: Pupil;
    i, j: Integer;
begin
  for i := 1 to N do form[i].mark := Longint(i) * 7919 mod 10007;
  for i := 1 to N - 1 do
    for j := i + 1 to N do
      if form[i].mark > form[j].mark then
      begin
        spare := form[i]; form[i] := form[j]; form[j] := spare
      end;
  Writeln(form[1].mark)
end.
