type
  Point = record x, y: Integer end;
  Shape = record corner: Point; x: Char end;
var
  shapes: array[1..2] of Shape;
  i, y: Integer;
begin
  i := 1; y := 99;
  with shapes[i] do
  begin
    i := 2; { The record was chosen on entry. }
    x := 'a';
    with corner do x := 5
  end;
  with shapes[1], corner do y := x + 1;
  Writeln(shapes[1].x, shapes[1].corner.x, shapes[1].corner.y, ' ', shapes[2].corner.x, ' ', y)
end.
--- output
a56 0 99
