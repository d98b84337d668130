var zero: Integer;
begin
  Writeln('before');
  Writeln(1 div zero)
end.
--- output
before
--- exit code
200
