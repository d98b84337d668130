uses Dos;
var
  f: Text;
  found: SearchRec;
  moment: DateTime;
  stamp, size: Longint;
  year, month, day, weekday, attributes: Word;
  folder: DirStr; name: NameStr; extension: ExtStr;
begin
  Assign(f, 'one.txt'); Rewrite(f); Write(f, 'abc'); Close(f);
  Assign(f, 'two.txt'); Rewrite(f); Write(f, 'abcd'); Close(f);
  size := 0;
  FindFirst('*.txt', AnyFile, found);
  while DosError = 0 do begin Inc(size, found.Size); FindNext(found) end;
  Writeln(size, ' ', DosError);
  FindFirst('o?e.*', Archive, found);
  GetDate(year, month, day, weekday);
  UnpackTime(found.Time, moment);
  GetFAttr(f, attributes);
  Writeln(found.Name, ' ', Abs(moment.Year - year) <= 1, ' ', attributes and Directory);
  with moment do begin Year := 1992; Month := 10; Day := 30; Hour := 7; Min := 5; Sec := 8 end;
  PackTime(moment, stamp);
  FillChar(moment, SizeOf(moment), 0);
  UnpackTime(stamp, moment);
  with moment do Writeln(Year, Month:3, Day:3, Hour:3, Min:3, Sec:3);
  FSplit('tp/bin/turbo.exe', folder, name, extension);
  Writeln(folder, ' ', name, ' ', extension, ' [', FSearch('none.txt', ''), ']')
end.
--- output
7 18
one.txt TRUE 0
1992 10 30  7  5  8
tp/bin/ turbo .exe []
