uses Dos;
var
  r: Registers;
  Buffer: record Size: Byte; Line: string[9] end;
  Name: array[0..63] of Char;
  Folder: string;
  i: Integer;
begin
  Buffer.Size := 4;
  r.ah := $0A; r.ds := Seg(Buffer); r.dx := Ofs(Buffer); MsDos(r);
  Writeln(Buffer.Line, ' ', Ord(Buffer.Line[4]));
  r.ah := $47; r.dl := 0; r.ds := Seg(Name); r.si := Ofs(Name); MsDos(r);
  GetDir(0, Folder);
  i := 0;
  while Name[i] <> #0 do Inc(i);
  Writeln((i > 0) and (Pos(Copy(Name, 1, i), Folder) > 1))
end.
--- input
abcdef
--- output
abc 13
TRUE
--- dialect
tp7
