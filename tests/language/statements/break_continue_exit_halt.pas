var i, j: Integer;

procedure Early;
begin
  while True do
  begin
    Write('in');
    Exit
  end;
  Write('never')
end;

begin
  for i := 1 to 5 do
  begin
    if i = 2 then Continue;
    for j := 1 to 5 do
      case j of 3: Break else Write(j) end;
    if i = 4 then Break
  end;
  Writeln(' ', i);
  i := 0;
  repeat
    Inc(i);
    if Odd(i) then Continue;
    Write(i)
  until i >= 5;
  Early;
  Writeln;
  Halt(3);
  Writeln('never')
end.
--- output
121212 4
24in
--- exit code
3
