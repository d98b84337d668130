var
  s: string[10];
  size: Byte absolute s;
  w: Word;
  halves: array[0..1] of Byte absolute w;

function FirstByte(var anything): Byte;
var first: Byte absolute anything;
begin FirstByte := first end;

begin
  s := 'hello'; Write(size); size := 2; Writeln(s);
  w := $0102; halves[1] := 3;
  Writeln(halves[0], ' ', w, ' ', FirstByte(w), FirstByte(s))
end.
--- output
5he
2 770 22
