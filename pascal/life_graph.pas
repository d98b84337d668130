{ Conway's Life, drawn with the unit Graph until a key is pressed.

  The rules are those of life.pas, on a torus. A cell's colour tells its age:
  it is born yellow, and turns green and then blue. Only the cells that change
  are drawn again. }

program LifeGraph;

uses Crt, Graph;

const
  Columns = 78;
  Rows = 54;
  Side = 8; { Of a cell, in pixels. }
  Left = 8;
  Top = 40;
  Generations = 1000;
  Oldest = 6;
  Colours: array[0..Oldest] of Word =
    (Black, Yellow, LightGreen, LightGreen, Green, Cyan, LightBlue);

type
  { Each cell's age, or 0 if it is empty. The rim repeats the opposite edge. }
  Grid = array[0..Rows + 1, 0..Columns + 1] of Byte;

var
  World: Grid;
  Driver, Mode, Generation: Integer;

procedure Paint(Row, Column: Integer; Age: Byte);
var
  X, Y: Integer;
begin
  X := Left + (Column - 1) * Side;
  Y := Top + (Row - 1) * Side;
  SetFillStyle(SolidFill, Colours[Age]);
  Bar(X, Y, X + Side - 2, Y + Side - 2)
end;

procedure JoinEdges(var Board: Grid);
var
  Row: Integer;
begin
  for Row := 1 to Rows do
  begin
    Board[Row, 0] := Board[Row, Columns];
    Board[Row, Columns + 1] := Board[Row, 1]
  end;
  Board[0] := Board[Rows];
  Board[Rows + 1] := Board[1]
end;

function Neighbours(var Board: Grid; Row, Column: Integer): Integer;
var
  Beside, Count: Integer;
begin
  Count := 0;
  for Beside := Row - 1 to Row + 1 do
    Count := Count + Ord(Board[Beside, Column - 1] > 0)
      + Ord(Board[Beside, Column] > 0) + Ord(Board[Beside, Column + 1] > 0);
  { A cell is not its own neighbour. }
  Neighbours := Count - Ord(Board[Row, Column] > 0)
end;

procedure NextGeneration(var Board: Grid);
var
  Before: Grid;
  Row, Column, Count, Age: Integer;
begin
  JoinEdges(Board);
  Before := Board;
  for Row := 1 to Rows do
    for Column := 1 to Columns do
    begin
      Count := Neighbours(Before, Row, Column);
      Age := Before[Row, Column];
      if (Count = 3) or ((Age > 0) and (Count = 2)) then
        Age := Age + Ord(Age < Oldest)
      else
        Age := 0;
      if Age <> Before[Row, Column] then
        Paint(Row, Column, Age);
      Board[Row, Column] := Age
    end
end;

procedure FillAtRandom(var Board: Grid);
var
  Row, Column: Integer;
begin
  Randomize;
  for Row := 1 to Rows do
    for Column := 1 to Columns do
      if Random(3) = 0 then
      begin
        Board[Row, Column] := 1;
        Paint(Row, Column, 1)
      end
end;

procedure ShowFrame;
begin
  SetTextStyle(TriplexFont, HorizDir, 3);
  OutTextXY(Left, 2, 'Conway''s Life');
  SetColor(DarkGray);
  Rectangle(Left - 3, Top - 3, Left + Columns * Side + 1, Top + Rows * Side + 1);
  SetColor(LightGray);
  SetTextStyle(DefaultFont, HorizDir, 1);
  SetTextJustify(RightText, TopText)
end;

procedure ShowGeneration(Generation: Integer);
var
  Digits: string;
begin
  Str(Generation, Digits);
  SetFillStyle(EmptyFill, Black);
  Bar(GetMaxX div 2, 0, GetMaxX, Top - 4);
  OutTextXY(Left + Columns * Side, 18, 'Generation ' + Digits)
end;

begin
  Driver := Detect;
  InitGraph(Driver, Mode, '');
  ShowFrame;
  FillAtRandom(World);
  Generation := 0;
  ShowGeneration(Generation);
  while (Generation < Generations) and not KeyPressed do
  begin
    Delay(40);
    NextGeneration(World);
    Inc(Generation);
    ShowGeneration(Generation)
  end;
  CloseGraph
end.
