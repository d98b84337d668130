program TypedFile;
var f: file of Longint;
    i, value, total: Longint;
begin
  Assign(f, 'numbers.dat');
  Rewrite(f);
  for i := 1 to 50000 do Write(f, i);
  Reset(f);
  while not Eof(f) do begin Read(f, value); total := total + value end;
  Close(f);
  Writeln(total)
end.
