var
  b: Byte;
  n: Integer;
begin
  n := 300;
  b := n;
  Writeln(b);
  {$R+}
  b := n
end.
--- output
44
--- exit code
201
