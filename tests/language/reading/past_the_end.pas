var
  n: Integer;
  c: Char;
  s: string;
  r: Real;
begin
  n := 5; s := 'old';
  Read(n, c, s);
  Writeln(n, ' ', Ord(c), ' [', s, '] ', Eof);
  Read(r);
  Writeln(r:0:1)
end.
--- output in tp7
0 26 [] TRUE
0.0
--- output in fpc
0 26 [] TRUE
--- exit code in fpc
106
