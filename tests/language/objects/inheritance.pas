type
  PShape = ^Shape;
  Shape = object
    name: string[10];
    constructor Init(aName: string);
    destructor Done; virtual;
    function Area: Integer; virtual;
    function Kind: Char;
    procedure Show;
  end;
  PSquare = ^Square;
  Square = object(Shape)
    constructor Init(aSide: Integer);
    destructor Done; virtual;
    function Area: Integer; virtual;
    function Kind: Char;
  private
    side: Integer;
  end;

constructor Shape.Init(aName: string);
begin name := aName end;

destructor Shape.Done;
begin Writeln('gone: ', name) end;

function Shape.Area: Integer;
begin Area := 0 end;

function Shape.Kind: Char;
begin Kind := '?' end;

procedure Shape.Show;
begin Writeln(name, ' ', Area, ' ', Self.Kind) end;

constructor Square.Init(aSide: Integer);
begin
  inherited Init('square');
  side := aSide
end;

destructor Square.Done;
begin
  Write('four sides ');
  Shape.Done
end;

function Square.Area: Integer;
begin Area := side * side end;

function Square.Kind: Char;
begin Kind := 'S' end;

procedure Measure(var any: Shape);
begin Writeln(any.Area, any.Kind, TypeOf(any) = TypeOf(Square)) end;

var
  shapes: array[1..2] of PShape;
  fixed: Square;
  i: Integer;
begin
  New(shapes[1], Init('dot'));
  shapes[2] := New(PSquare, Init(3));
  for i := 1 to 2 do
  begin
    shapes[i]^.Show;
    Dispose(shapes[i], Done)
  end;
  with fixed do begin Init(4); Writeln(Kind) end;
  Measure(fixed)
end.
--- output
dot 0 ?
gone: dot
square 9 ?
four sides gone: square
S
16?TRUE
