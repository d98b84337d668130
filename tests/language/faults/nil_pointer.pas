var p: ^Integer;
begin
  p := nil;
  Writeln(p^)
end.
--- exit code
216
--- run-time error
nil
