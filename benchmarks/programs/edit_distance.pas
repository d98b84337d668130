program EditDistance;
var d: array[0..80, 0..80] of Integer;
    round: Integer;
    total: Longint;

function Least(a, b: Integer): Integer;
begin if a < b then Least := a else Least := b end;

function Distance(const s, t: string): Integer;
var i, j, cost: Integer;
begin
  for i := 0 to Length(s) do d[i, 0] := i;
  for j := 0 to Length(t) do d[0, j] := j;
  for i := 1 to Length(s) do
    for j := 1 to Length(t) do
    begin
      if s[i] = t[j] then cost := 0 else cost := 1;
      d[i, j] := Least(Least(d[i - 1, j] + 1, d[i, j - 1] + 1), d[i - 1, j - 1] + cost)
    end;
  Distance := d[Length(s), Length(t)]
end;

begin
  for round := 1 to 100 do
    total := total + Distance('algorithms plus data structures are programs',
                              'systematic programming, an introduction');
  Writeln(total)
end.
