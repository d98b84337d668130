const n = 4;
type Person = record id, age, height, pay: Integer; name: string[10] end;
var a: array[1..n] of Person; t: Person; i, j: Integer;
begin
  for i := 1 to n do with a[i] do begin id := i; Readln(name); Readln(age, height, pay) end;
  for i := 1 to n - 1 do
    for j := i + 1 to n do
      if a[i].pay > a[j].pay then begin t := a[i]; a[i] := a[j]; a[j] := t end;
  for i := 1 to n do with a[i] do Writeln(id, name:12, age:4, height:4, pay:8)
end.
