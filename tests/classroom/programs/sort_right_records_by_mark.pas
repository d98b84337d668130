type Pupil = record name: string[20]; mark: Integer end;
var a: array[1..30] of Pupil; t: Pupil; n, i, j: Integer;
begin
  n := 0; Readln(t.name);
  while t.name <> 'end' do begin Readln(t.mark); Inc(n); a[n] := t; Readln(t.name) end;
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if a[j].mark < a[j + 1].mark then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
  for i := 1 to n do Writeln(i, '. ', a[i].name:20, a[i].mark:4)
end.
