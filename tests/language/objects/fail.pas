type
  PPositive = ^Positive;
  Positive = object
    constructor Init(n: Integer);
  end;

constructor Positive.Init(n: Integer);
begin
  if n <= 0 then Fail
end;

var p: PPositive;
begin
  New(p, Init(1)); Write(p = nil);
  New(p, Init(0)); Writeln(p = nil)
end.
--- output
FALSETRUE
