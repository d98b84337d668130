var
  l: Longint;
  i, code: Integer;
begin
  for i := 1 to 2 do
  begin
    {$I-} Readln(l); {$I+}
    code := IOResult;
    Writeln(code)
  end
end.
--- input
3000000000
0x1F
--- output in tp7
106
106
--- output in fpc
0
0
