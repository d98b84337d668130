program Loose;
var
  screen: Text[$200];
  numbers: file of Integer;
  line: string[9];
  c: Char;
  n: Integer;
begin
  ClrScr;
  line := 'ab';
  c := Copy(line, 2, 1);
  Assign(screen, 'TRM:'); Rewrite(screen);
  Writeln(screen, c, line[1]); Flush(screen);
  Assign(numbers, 'N.DAT'); Rewrite(numbers);
  for n := 1 to 2 do begin Write(numbers, n); Flush(numbers) end;
  Writeln(FilePos(numbers));
  Close(numbers)
end.
--- output
ba
2
--- dialect
tp3
