type Runner = record bib: string[1]; time: Integer end;
var a: array[1..6] of Runner; t: Runner; i, j: Integer;
begin
  for i := 1 to 6 do with a[i] do begin bib := Chr(65 + Random(26)); time := Random(600) end;
  for i := 1 to 5 do
    for j := i + 1 to 6 do if a[j].time < a[i].time then begin t := a[j]; a[j] := a[i]; a[i] := t end;
  for i := 1 to 6 do Writeln(a[i].bib, a[i].time:5)
end.
