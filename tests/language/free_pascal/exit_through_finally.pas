{$mode objfpc}
function Search(wanted: Integer): Integer;
var i, j: Integer;
begin
  Result := 0;
  try
    if wanted = 0 then Exit(7);
    for i := 1 to 3 do
    begin
      for j := 1 to 3 do
        try
          if i * j = wanted then Exit;
        finally
          Inc(Result)
        end;
      Inc(Result, 10)
    end;
    Result := -Result
  finally
    Inc(Result, 100)
  end;
  Inc(Result, 1000)
end;

procedure Count(var n: Integer);
begin
  try
    if n > 0 then Exit;
    n := 5
  finally
    Inc(n)
  end
end;

var n: Integer;
begin
  Writeln(Search(0), ' ', Search(4), ' ', Search(5));
  n := 1; Count(n); Writeln(n)
end.
--- dialect
fpc
--- output
107 115 1061
2
