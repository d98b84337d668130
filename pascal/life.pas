{ Conway's Life on a square grid whose edges wrap round, as a torus, so that
  every cell has eight neighbours.

  A live cell with two or three live neighbours survives, an empty cell with
  exactly three is born, and all the cells change at once.

  The first board is random, or comes from a file such as glider.txt: a line
  for each row, with 1 for a live cell and 0 for an empty one. }

program Life;

const
  Size = 6;
  Stride = 1; { Generations from one board that is shown to the next. }

type
  Grid = array[1..Size, 1..Size] of Boolean;

var
  World: Grid;
  FileName: string;
  Shown, ToShow: Integer;

{ Row or column 0 is the last one, and Size + 1 is the first. }
function Wrapped(Index: Integer): Integer;
begin
  Wrapped := (Index + Size - 1) mod Size + 1
end;

function Neighbours(var Board: Grid; Row, Column: Integer): Integer;
var
  Down, Across, Count: Integer;
begin
  Count := 0;
  for Down := -1 to 1 do
    for Across := -1 to 1 do
      if Board[Wrapped(Row + Down), Wrapped(Column + Across)] then
        Inc(Count);
  { A cell is not its own neighbour. }
  Neighbours := Count - Ord(Board[Row, Column])
end;

procedure NextGeneration(var Board: Grid);
var
  Next: Grid;
  Row, Column, Count: Integer;
begin
  for Row := 1 to Size do
    for Column := 1 to Size do
    begin
      Count := Neighbours(Board, Row, Column);
      Next[Row, Column] := (Count = 3) or (Board[Row, Column] and (Count = 2))
    end;
  Board := Next
end;

procedure Advance(var Board: Grid; Generations: Integer);
var
  Generation: Integer;
begin
  for Generation := 1 to Generations do
    NextGeneration(Board)
end;

procedure FillAtRandom(var Board: Grid);
var
  Row, Column: Integer;
begin
  Randomize;
  for Row := 1 to Size do
    for Column := 1 to Size do
      Board[Row, Column] := Random(2) = 1
end;

{ The next 0 or 1, after any blanks and line ends. }
function ReadCell(var Source: Text): Boolean;
var
  Digit: Char;
begin
  Digit := ' ';
  if not SeekEof(Source) then
    Read(Source, Digit);
  if not (Digit in ['0', '1']) then
  begin
    Writeln('A board is ', Size, ' rows of ', Size, ' digits, each 0 or 1.');
    Halt(1)
  end;
  ReadCell := Digit = '1'
end;

procedure Load(var Board: Grid; Name: string);
var
  Source: Text;
  Row, Column: Integer;
begin
  Assign(Source, Name);
  Reset(Source);
  for Row := 1 to Size do
    for Column := 1 to Size do
      Board[Row, Column] := ReadCell(Source);
  if not SeekEof(Source) then
  begin
    Writeln('This board is larger than ', Size, ' by ', Size, '.');
    Halt(1)
  end;
  Close(Source)
end;

procedure Show(var Board: Grid; Generation: Longint);
const
  Symbol: array[Boolean] of Char = ('.', 'O');
var
  Row, Column: Integer;
begin
  Writeln;
  Writeln('Generation ', Generation);
  for Row := 1 to Size do
  begin
    for Column := 1 to Size do
      Write(Symbol[Board[Row, Column]]);
    Writeln
  end
end;

begin
  Writeln('Which file holds the board? Leave it empty for a random one.');
  Readln(FileName);
  if FileName = '' then
    FillAtRandom(World)
  else
    Load(World, FileName);

  Writeln('How many generations shall I show?');
  Readln(ToShow);
  Show(World, 0);
  for Shown := 1 to ToShow do
  begin
    Advance(World, Stride);
    Show(World, Longint(Shown) * Stride)
  end
end.
