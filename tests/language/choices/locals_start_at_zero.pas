procedure Show;
var
  n: Integer;
  s: string;
  a: array[1..2] of Real;
begin
  Writeln(n, '[', s, ']', a[2]:0:1);
  n := 5; s := 'x'; a[2] := 1
end;

begin
  Show;
  Show
end.
--- output
0[]0.0
0[]0.0
--- no second opinion
The original does not define it.
