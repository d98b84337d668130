uses Twice, Counter;
var t: Counter.Tally;
begin
  Bump; BumpTwice;
  t.hits := Counter.total;
  Writeln(t.hits, ' ', Name, ' ', Twice.Name)
end.
--- output
counter starts
twice starts
9 counter twice
