{ Copy, Insert, Delete, Pos and Val at and past their edges. }
var
  s: string;
  short: string[6];
  i, n, code: Integer;
  r: Real;
begin
  for i := -1 to 6 do begin
    Write(Copy('abcd', i, 2):3, Copy('abcd', 2, i):4);
    s := 'abcd'; Insert('-', s, i); Write(s:6);
    s := 'abcd'; Delete(s, i, 2); Write(s:5);
    s := 'abcd'; Delete(s, 2, i); Writeln(s:5)
  end;
  short := 'abcd';
  Insert('12345', short, 3);
  Writeln(short, ' ', Pos('', short), Pos('b1', short), Pos('z', short), ' ', UpCase('a'), UpCase('{'));
  Val('12abc', n, code); Writeln(n, ' ', code);
  Val(' -$1F', n, code); Writeln(n, ' ', code);
  Val('1.5e2', r, code); Writeln(r:0:1, ' ', code);
  Str(r:9:2, s); Writeln('[', s, ']')
end.
--- output
 ab     -abcd abcd abcd
 ab     -abcd abcd abcd
 ab   b -abcd   cd  acd
 bc  bc a-bcd   ad   ad
 cd bcd ab-cd   ab    a
  d bcd abc-d  abc    a
    bcd abcd- abcd    a
    bcd abcd- abcd    a
ab1234 020 A{
0 3
-31 0
150.0 0
[   150.00]
