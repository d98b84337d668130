var f: Text;
begin
  Assign(f, '..\outside.txt');
  {$I-} Rewrite(f); {$I+}
  Writeln(IOResult);
  Rewrite(f)
end.
--- output
5
--- exit code
5
--- run-time error
outside the folders
--- no second opinion
Free Pascal has no sandbox.
