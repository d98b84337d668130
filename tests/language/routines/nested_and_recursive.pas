function IsOdd(n: Integer): Boolean; forward;

function IsEven(n: Integer): Boolean;
begin IsEven := (n = 0) or IsOdd(n - 1) end;

function IsOdd; { The heading need not be repeated. }
begin IsOdd := (n <> 0) and IsEven(n - 1) end;

function Sum(depth: Integer): Integer;
var total: Integer;

  procedure Add(n: Integer);
    procedure Finish;
    begin Sum := total end;
  begin
    total := total + n;
    Finish
  end;

begin
  total := depth;
  if depth > 0 then Add(Sum(depth - 1)) else Add(100)
end;

begin
  Writeln(IsEven(10), IsOdd(10), Sum(4))
end.
--- output
TRUEFALSE110
