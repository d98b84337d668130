begin
  Writeln('one');
  Exit;
  Writeln('two')
end.
--- output
one
