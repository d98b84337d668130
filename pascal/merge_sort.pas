{ Merge sort: sort each half, then merge the two by taking the smaller of
  their front values again and again. It makes fewer than n log2 n matches.

  It reads a count, then that many values, and writes them in rising order. }

program MergeSort;

const
  Capacity = 1000;

type
  List = array[1..Capacity] of Integer;

var
  Values: List;
  Count, I: Integer;

{ Merges the sorted runs First..Middle and Middle + 1..Last. }
procedure Merge(var A: List; First, Middle, Last: Integer);
var
  Merged: List;
  Left, Right, Place: Integer;
begin
  Left := First;
  Right := Middle + 1;
  for Place := First to Last do
    if (Right > Last) or ((Left <= Middle) and (A[Left] <= A[Right])) then
    begin
      Merged[Place] := A[Left];
      Inc(Left)
    end
    else
    begin
      Merged[Place] := A[Right];
      Inc(Right)
    end;
  for Place := First to Last do
    A[Place] := Merged[Place]
end;

procedure SortPart(var A: List; First, Last: Integer);
var
  Middle: Integer;
begin
  if First < Last then
  begin
    Middle := (First + Last) div 2;
    SortPart(A, First, Middle);
    SortPart(A, Middle + 1, Last);
    Merge(A, First, Middle, Last)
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
