const t: array[1..3] of Integer = (5, 7, 1);
var j, x: Integer;
begin
  j := 3; x := t[3];
  while (t[j - 1] > x) and (j > 1) do
  begin
    t[j] := t[j - 1];
    Dec(j)
  end;
  t[j] := x;
  Writeln(t[1], t[2], t[3])
end.
--- output
157
