program Lines;
var f: Text;
    i, number, total: Longint;
    line: string;
begin
  Assign(f, 'lines.txt');
  Rewrite(f);
  for i := 1 to 50000 do begin Writeln(f, i); Writeln(f, 'line number ', i) end;
  Reset(f);
  while not Eof(f) do
  begin
    Readln(f, number); Readln(f, line);
    total := total + number + Length(line)
  end;
  Close(f);
  Writeln(total)
end.
