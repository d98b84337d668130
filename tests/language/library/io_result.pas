{$I-}
var
  f: Text;
  g: file of Integer;
  n: Integer;

procedure Report(what: string);
var code: Integer;
begin
  code := IOResult;
  Writeln(what, ': ', code)
end;

begin
  Assign(f, 'missing.txt');
  Reset(f);
  Writeln('muted');
  Report('reset');
  Append(f); Report('append');
  Erase(f); Report('erase');
  Close(f); Report('close');
  Writeln(f); Report('write when closed');
  Rewrite(f);
  Readln(f); Report('read from output');
  Writeln(f, '3,5');
  Reset(f);
  Writeln(f); Report('write to input');
  Read(f, n); Report('bad number');
  Assign(g, 'empty.dat');
  Rewrite(g);
  Read(g, n); Report('past the end');
  MkDir('sub'); Report('mkdir');
  MkDir('sub'); Report('mkdir again');
  ChDir('sub');
  Reset(f); Report('in sub');
  ChDir('..');
  RmDir('sub'); Report('rmdir');
  ChDir('sub'); Report('chdir')
end.
--- output
reset: 2
append: 2
erase: 2
close: 103
write when closed: 103
read from output: 104
write to input: 105
bad number: 106
past the end: 100
mkdir: 0
mkdir again: 5
in sub: 2
rmdir: 0
chdir: 3
