{ What Turbo Pascal writes: no padding, a length byte, and a real of six bytes. }
type Entry = record name: string[2]; price: Real; count: Integer end;
var
  f: file of Entry;
  g: file of Byte;
  e: Entry;
  b: Byte;
begin
  e.name := 'ok'; e.price := -2.5; e.count := 258;
  Assign(f, 'C:\TP\STOCK.DAT'); Rewrite(f); Write(f, e); Close(f);
  Assign(g, 'stock.dat'); Reset(g);
  while not Eof(g) do begin Read(g, b); Write(b:4) end;
  Writeln
end.
--- dialect
tp7
--- output
   2 111 107 130   0   0   0   0 160   2   1
