var
  i, n: Integer;
  b: Byte;
  c: Char;
begin
  n := 3;
  for i := 1 to n do begin Write(i); n := 10 end;
  Writeln(' leaves ', i);
  i := 42;
  for i := 5 to 4 do Write('never');
  Writeln('no pass leaves ', i);
  for b := 253 to 255 do Write(b:4);
  for b := 2 downto 0 do Write(b:2);
  for c := 'c' downto 'a' do Write(c:2);
  Writeln
end.
--- output
123 leaves 3
no pass leaves 42
 253 254 255 2 1 0 c b a
