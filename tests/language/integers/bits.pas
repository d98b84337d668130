var
  b: Byte;
  i: Integer;
  w: Word;
begin
  b := $0F; i := -2; w := $F0F0;
  Writeln(b and 6, ' ', b or 48, ' ', b xor 255, ' ', b shl 4, ' ', w shr 4);
  Writeln(not b, ' ', not i, ' ', not w, ' ', i and 255);
  Writeln(Hi(w), ' ', Lo(w), ' ', Swap(Word($1234)), ' ', Odd(i), ' ', Odd(b))
end.
--- output
6 63 240 240 3855
240 1 3855 254
240 240 13330 FALSE TRUE
