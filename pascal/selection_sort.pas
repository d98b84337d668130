{ Selection sort: each place in turn gets the smallest of the values that
  are left. It makes n(n - 1)/2 matches, whatever their order.

  It reads a count, then that many values, and writes them in rising order. }

program SelectionSort;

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
  Place, Smallest, Other: Integer;
begin
  for Place := 1 to N - 1 do
  begin
    Smallest := Place;
    for Other := Place + 1 to N do
      if A[Other] < A[Smallest] then
        Smallest := Other;
    Exchange(A[Place], A[Smallest])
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
