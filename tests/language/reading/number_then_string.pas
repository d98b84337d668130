var
  n: Integer;
  s: string;
begin
  Readln(n); Readln(s);
  Writeln(s + '!', n * 2)
end.
--- input
21
hi
--- output
hi!42
