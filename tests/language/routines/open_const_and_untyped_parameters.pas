var
  numbers: array[5..7] of Integer;
  word1, word2: Word;

function Total(const values: array of Integer): Integer;
var i, sum: Integer;
begin
  sum := 0;
  for i := Low(values) to High(values) do Inc(sum, values[i]);
  Total := sum
end;

procedure Number(var values: array of Integer);
var i: Integer;
begin for i := 0 to High(values) do values[i] := i + 1 end;

procedure Spoil(values: array of Integer);
begin values[0] := 99 end;

function Same(var a, b; size: Word): Boolean;
type Bytes = array[1..100] of Byte;
var i: Integer;
begin
  Same := True;
  for i := 1 to size do
    if Bytes(a)[i] <> Bytes(b)[i] then Same := False
end;

begin
  Number(numbers); Spoil(numbers);
  Writeln(Total(numbers), numbers[5]);
  word1 := $1234; word2 := $FF34;
  Writeln(Same(word1, word2, 1), Same(word1, word2, 2))
end.
--- output
61
TRUEFALSE
