{$mode objfpc}
type
  Numbers = array of Integer;
var
  a, b: Numbers;

procedure Show(list: Numbers);
var n: Integer;
begin
  for n in list do Write(n);
  Writeln
end;

begin
  a := [1, 2, 3];
  b := a;
  Insert(9, a, 1);
  Insert(7, a, -5);
  Insert([4, 5], a, 99);
  Show(a);
  Delete(a, 0, 2);
  Delete(a, -1, 2);
  Delete(a, 4, 99);
  Show(a);
  Show(Concat(a, b, a))
end.
--- dialect
fpc
--- output
7192345
9234
92341239234
