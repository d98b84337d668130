{ Insertion sort: each value in turn walks left, past the larger ones, into
  the part that is already sorted. It makes n - 1 matches on sorted values,
  and n(n - 1)/2 on reversed ones.

  It reads a count, then that many values, and writes them in rising order. }

program InsertionSort;

const
  Capacity = 1000;

type
  List = array[1..Capacity] of Integer;

var
  Values: List;
  Count, I: Integer;

procedure Sort(var A: List; N: Integer);
var
  Next, Gap, Newcomer: Integer;
begin
  for Next := 2 to N do
  begin
    Newcomer := A[Next];
    Gap := Next;
    while (Gap > 1) and (A[Gap - 1] > Newcomer) do
    begin
      A[Gap] := A[Gap - 1];
      Dec(Gap)
    end;
    A[Gap] := Newcomer
  end
end;

begin
  Readln(Count);
  for I := 1 to Count do
    Readln(Values[I]);
  Sort(Values, Count);
  for I := 1 to Count do
    Writeln(Values[I])
end.
