var
  f: Text;
  s: string;
  c: Char;
  n, sum: Integer;
begin
  Assign(f, 'numbers.txt');
  Rewrite(f);
  Writeln(f, '1 2  3  ');
  Close(f);
  Append(f);
  Writeln(f, 40:5);
  Writeln(f);
  Reset(f);
  while not SeekEof(f) do begin
    sum := 0;
    while not SeekEoln(f) do begin Read(f, n); Inc(sum, n) end;
    Writeln(sum)
  end;
  Read(f, n, c);
  Writeln(n, ' ', Ord(c), ' ', Eof(f), ' ', Eoln(f));
  Close(f);
  Rename(f, 'renamed.txt');
  Assign(Input, 'renamed.txt');
  Reset(Input);
  Readln(s);
  Close(Input);
  Assign(Input, '');
  Reset(Input);
  Readln(n);
  Writeln('[', s, '] ', n);
  Erase(f)
end.
--- input
7
--- output
6
40
0 26 TRUE TRUE
[1 2  3  ] 7
