{$R+}
var
  small: Byte;
  i: Integer;

procedure Report; far;
begin
  Writeln(small)
end;

begin
  ExitProc := @Report;
  Readln(i);
  small := 7;
  small := i + 1
end.
--- input
300
--- output
7
--- exit code
201
