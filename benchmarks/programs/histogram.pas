program Histogram;
var counts: array[0..9] of Longint;
    n, i, value: Longint;
    column: Integer;
begin
  Readln(n);
  for i := 1 to n do
  begin
    Readln(value);
    Inc(counts[value div 10]);
    if i mod 20 = 0 then
    begin
      for column := 0 to 9 do Write(counts[column]:7);
      Writeln
    end
  end
end.
