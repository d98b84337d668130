program QuickSort;
const N = 30000;
type List = array[1..N] of Integer;
var values: List;
    i, round: Integer;

procedure Swap(var x, y: Integer);
var spare: Integer;
begin
  spare := x; x := y; y := spare
end;

procedure Sort(var a: List; low, high: Longint);
var i, j: Longint;
    pivot: Integer;
begin
  i := low; j := high; pivot := a[(low + high) div 2];
  repeat
    while a[i] < pivot do Inc(i);
    while a[j] > pivot do Dec(j);
    if i <= j then begin Swap(a[i], a[j]); Inc(i); Dec(j) end
  until i > j;
  if low < j then Sort(a, low, j);
  if i < high then Sort(a, i, high)
end;

begin
  for round := 1 to 3 do
  begin
    for i := 1 to N do values[i] := Longint(i) * 7919 mod 30011;
    Sort(values, 1, N)
  end;
  Writeln(values[1], ' ', values[N])
end.
