{ Bubble sort: a pass exchanges neighbours that are out of order, and so
  carries the largest value to the end. A pass that exchanges nothing is the
  last. It makes n - 1 matches at best, and n(n - 1)/2 at worst.

  It reads a count, then that many values, and writes them in rising order. }

program BubbleSort;

const
  Capacity = 1000;

type
  List = array[1..Capacity] of Integer;

var
  Values: List;
  Count, I: Integer;

procedure Exchange(var A, B: Integer);
var
  Spare: Integer;
begin
  Spare := A;
  A := B;
  B := Spare
end;

procedure Sort(var A: List; N: Integer);
var
  Last, Left: Integer;
  Sorted: Boolean;
begin
  Last := N;
  repeat
    Sorted := True;
    for Left := 1 to Last - 1 do
      if A[Left] > A[Left + 1] then
      begin
        Exchange(A[Left], A[Left + 1]);
        Sorted := False
      end;
    Dec(Last)
  until Sorted
end;

begin
  Readln(Count);
  for I := 1 to Count do
    Readln(Values[I]);
  Sort(Values, Count);
  for I := 1 to Count do
    Writeln(Values[I])
end.
