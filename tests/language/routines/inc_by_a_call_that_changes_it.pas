var
  total: Integer;

function Ten: Integer;
begin
  total := total + 10;
  Ten := 1
end;

procedure Through(var n: Integer);
begin
  Inc(n, Ten)
end;

begin
  Inc(total, Ten);
  Writeln(total);
  Dec(total, Ten);
  Writeln(total);
  Through(total);
  Writeln(total)
end.
--- output
11
20
31
