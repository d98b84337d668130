uses Strings;
var
  buffer: array[0..20] of Char;
  p: PChar;
begin
  StrPCopy(buffer, 'Turbo');
  StrCat(buffer, ' Pascal');
  Writeln(StrPas(buffer), StrLen(buffer):3);
  Writeln(StrScan(buffer, 'a'), ' ', StrRScan(buffer, 'a'), ' ', StrPos(buffer, 'bo'));
  Writeln(StrScan(buffer, 'z') = nil, ' ', StrEnd(buffer) - buffer);
  p := StrNew(buffer);
  StrUpper(p);
  Writeln(p, ' ', StrComp(p, buffer) < 0, ' ', StrIComp(p, buffer), StrLComp(p, buffer, 1));
  StrLCopy(buffer, p, 3);
  Writeln(StrLower(StrLCat(buffer, p, 5)));
  StrDispose(p)
end.
--- output
Turbo Pascal 12
ascal al bo Pascal
TRUE 12
TURBO PASCAL TRUE 00
turtu
