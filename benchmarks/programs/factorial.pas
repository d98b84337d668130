program Factorial;
var digits: array[1..3000] of Integer;
    count, n, i: Integer;
    carry: Longint;
begin
  digits[1] := 1;
  count := 1;
  for n := 2 to 700 do
  begin
    carry := 0;
    for i := 1 to count do
    begin
      carry := carry + digits[i] * n;
      digits[i] := carry mod 10;
      carry := carry div 10
    end;
    while carry > 0 do
    begin
      Inc(count);
      digits[count] := carry mod 10;
      carry := carry div 10
    end
  end;
  Writeln(count, ' ', digits[count])
end.
