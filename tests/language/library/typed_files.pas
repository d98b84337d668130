type Pupil = record name: string[7]; mark: Real; year: Integer end;
var
  f: file of Pupil;
  raw: file;
  p: Pupil;
  bytes: array[1..100] of Byte;
  i: Integer;
  got: Word;
begin
  Assign(f, 'pupils.dat');
  Rewrite(f);
  for i := 1 to 4 do begin
    p.name := Copy('Annabel', 1, i + 1); p.mark := i / 4; p.year := 1990 + i;
    Write(f, p)
  end;
  Reset(f);
  Seek(f, 1);
  Read(f, p);
  p.year := 2000;
  Seek(f, FilePos(f) - 1);
  Write(f, p);
  Seek(f, 3);
  Truncate(f);
  Seek(f, 0);
  while not Eof(f) do begin Read(f, p); Writeln(p.name, p.mark:5:2, p.year:5) end;
  Writeln(FileSize(f));
  Close(f);
  Assign(raw, 'pupils.dat');
  Reset(raw, 1);
  BlockRead(raw, bytes, SizeOf(bytes), got);
  Writeln(got div 3 = SizeOf(p), ' ', bytes[1], Chr(bytes[2]));
  BlockWrite(raw, bytes, 5);
  Writeln(FileSize(raw) - got);
  Close(raw)
end.
--- output
An 0.25 1991
Ann 0.50 2000
Anna 0.75 1993
3
TRUE 2A
5
