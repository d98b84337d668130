// The sum or product of two unsigned values is a QWord, and a negative operand is made one too.
var
  w: Word;
  a: array[-3..-2] of Byte;
  e: (First, Second);
begin
  a[-3] := 5;
  Writeln(a[w * w + (-3)], '[', Copy('abcdef', 2, w * w + (-1)), ']');
  Writeln(w + w > -1, ' ', not Ord(e))
end.
--- dialect
fpc
--- output
5[]
FALSE -1
