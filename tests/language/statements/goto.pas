label 10, Found, Inside, Done;
var i, j: Integer;

function FirstSquareAbove(n: Integer): Integer;
label Again;
var k: Integer;
begin
  k := 0;
Again:
  Inc(k);
  if k * k <= n then goto Again;
  FirstSquareAbove := k * k
end;

begin
10:
  Inc(i);
  if i < 3 then goto 10;
  Writeln(i, ' ', FirstSquareAbove(50));
  for i := 1 to 9 do
    for j := 1 to 9 do
      if i * j = 12 then goto Found;
  Writeln('never');
Found:
  Writeln(i, 'x', j);
  goto Inside;
  while i < 5 do
  begin
    Write('top');
  Inside:
    Write(i);
    Inc(i)
  end;
  Writeln;
  goto Done;
  Writeln('never');
Done:
end.
--- output
3 64
2x6
2top3top4
