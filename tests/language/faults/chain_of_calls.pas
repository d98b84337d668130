function Ratio(n: Integer): Integer;
begin
  Ratio := 100 div n
end;

procedure Report;
begin
  Writeln(Ratio(0))
end;

begin
  Report
end.
--- exit code
200
--- run-time error
ivision by zero
chain_of_calls.pas:3
Ratio
Report
