{ Heapsort: arrange the values as a heap, where the one in place k is no
  smaller than its children in places 2k and 2k + 1. Then move the top to
  the end and mend the heap, again and again. It makes about 2n log2 n
  matches at worst.

  It reads a count, then that many values, and writes them in rising order. }

program HeapSort;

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

{ Lets the value in place Parent sink until no child up to Last is larger. }
procedure Sink(var A: List; Parent, Last: Integer);
var
  Child: Integer;
begin
  Child := 2 * Parent;
  if (Child < Last) and (A[Child] < A[Child + 1]) then
    Inc(Child);
  if (Child <= Last) and (A[Parent] < A[Child]) then
  begin
    Exchange(A[Parent], A[Child]);
    Sink(A, Child, Last)
  end
end;

procedure Sort(var A: List; N: Integer);
var
  Parent, Last: Integer;
begin
  for Parent := N div 2 downto 1 do
    Sink(A, Parent, N);
  for Last := N downto 2 do
  begin
    Exchange(A[1], A[Last]);
    Sink(A, 1, Last - 1)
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
