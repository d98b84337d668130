{ Reads back what Graph draws, wherever Free Pascal's ptcgraph draws the same. }
uses {$ifdef SECOND_OPINION} cthreads, ptcgraph {$else} Graph {$endif};

const
  Triangle: array[1..3] of PointType = ((X: 0; Y: 0), (X: 6; Y: 6), (X: 0; Y: 6));
  Stripes: FillPatternType = ($F0, $F0, $0F, $0F, $F0, $F0, $0F, $0F);
  Digits: string[16] = '.123456789ABCDEF';
var
  Driver, Mode, Operation: Integer;
  Image: Pointer;
  View: ViewPortType;

procedure Show(Title: string; Right, Bottom: Integer);
var
  X, Y: Integer;
begin
  SetViewPort(0, 0, GetMaxX, GetMaxY, ClipOn);
  Writeln(Title);
  for Y := 0 to Bottom do
  begin
    for X := 0 to Right do
      Write(Digits[GetPixel(X, Y) + 1]);
    Writeln
  end;
  ClearDevice;
  GraphDefaults
end;

begin
  { On the screen, the text would cover the pixels. }
  Assign(Output, 'pixels.out');
  Rewrite(Output);
  Driver := VGA;
  Mode := VGAHi;
  InitGraph(Driver, Mode, '');
  Writeln(GraphResult, ' ', GetMaxX, ' ', GetMaxY, ' ', GetMaxColor, ' ', GetColor);

  Line(0, 0, 7, 3);
  SetColor(Red);
  MoveTo(10, 3);
  LineRel(0, -3);
  LineTo(13, 3);
  Writeln(GetX, ' ', GetY);
  Show('lines', 14, 3);

  SetLineStyle(SolidLn, 0, ThickWidth);
  Line(1, 1, 5, 1);
  Line(9, 0, 9, 3);
  Show('thick', 11, 3);

  SetFillStyle(SolidFill, Blue);
  Bar(0, 0, 3, 2);
  SetWriteMode(XORPut);
  Line(2, 1, 6, 1);
  SetWriteMode(CopyPut);
  Show('xor', 7, 2);

  Rectangle(0, 0, 8, 4);
  Line(4, 0, 4, 4);
  SetFillStyle(SolidFill, Green);
  FloodFill(2, 2, White);
  Show('flood', 9, 4);

  SetFillStyle(SolidFill, Cyan);
  FillPoly(3, Triangle);
  Show('polygon', 7, 6);

  SetFillPattern(Stripes, Magenta);
  Bar(2, 1, 13, 4);
  Show('pattern', 14, 4);

  SetViewPort(2, 1, 5, 2, ClipOn);
  Bar(-5, -5, 50, 50);
  PutPixel(0, 0, Red);
  PutPixel(4, 0, Red);
  GetViewSettings(View);
  Writeln(View.X1, ' ', View.Y2, ' ', View.Clip, ' ', GetPixel(0, 0));
  Show('clipped', 7, 3);

  SetViewPort(2, 1, 5, 2, ClipOff);
  PutPixel(-1, -1, Red);
  PutPixel(4, 0, Red);
  Show('not clipped', 7, 1);

  PutPixel(0, 0, 3);
  PutPixel(1, 0, 12);
  GetMem(Image, ImageSize(0, 0, 2, 0));
  GetImage(0, 0, 2, 0, Image^);
  SetFillStyle(SolidFill, 5);
  Bar(0, 0, 18, 0);
  for Operation := CopyPut to NotPut do
    PutImage(4 * Operation, 0, Image^, Operation);
  Show('images', 18, 0);

  SetTextStyle(DefaultFont, HorizDir, 3);
  OutText('abc');
  Writeln(TextWidth('abc'), ' ', TextHeight('abc'), ' ', GetX);
  ClearDevice;
  SetColor(White);
  SetTextStyle(DefaultFont, VertDir, 3);
  OutTextXY(100, 100, #219);
  Writeln('vertical ', GetPixel(88, 112), ' ', GetPixel(112, 112));
  SetViewPort(0, 0, 640, 10, ClipOn);
  Writeln(GraphResult, ' ', GraphResult);
  Close(Output);
  CloseGraph
end.
