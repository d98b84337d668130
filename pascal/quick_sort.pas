{ Quicksort: put the values that are no larger than a pivot before it and
  the others after it, then sort each side. On distinct values it makes a
  mean of 2(n + 1)H(n) - 4n matches, where H(n) = 1 + 1/2 + ... + 1/n, but
  n(n - 1)/2 if they are already sorted.

  It reads a count, then that many values, and writes them in rising order. }

program QuickSort;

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

{ Lomuto's partition. The pivot is the last value; returns its new place. }
function Partition(var A: List; First, Last: Integer): Integer;
var
  Border, Next: Integer;
begin
  Border := First;
  for Next := First to Last - 1 do
    if A[Next] <= A[Last] then
    begin
      Exchange(A[Border], A[Next]);
      Inc(Border)
    end;
  Exchange(A[Border], A[Last]);
  Partition := Border
end;

procedure SortPart(var A: List; First, Last: Integer);
var
  PivotPlace: Integer;
begin
  if First < Last then
  begin
    PivotPlace := Partition(A, First, Last);
    SortPart(A, First, PivotPlace - 1);
    SortPart(A, PivotPlace + 1, Last)
  end
end;

procedure Sort(var A: List; N: Integer);
begin
  SortPart(A, 1, N)
end;

begin
  Readln(Count);
  for I := 1 to Count do
    Readln(Values[I]);
  Sort(Values, Count);
  for I := 1 to Count do
    Writeln(Values[I])
end.
