var n, code: Integer;
begin
  {$I-}
  Readln(n);
  Writeln('muted');
  code := IOResult;
  Writeln(code, ' ', IOResult)
end.
--- input
12abc
--- output
106 0
