var
  n: Integer;
  a: array[1..9] of Integer;

function Next: Integer;
begin Inc(n); Next := n end;

procedure Show(x, y: Integer);
begin Writeln(x, y) end;

begin
  Show(Next, Next);
  Writeln(n + Next * 10);
  Writeln(Next - Next);
  a[Next] := Next;
  Writeln(a[6])
end.
--- output
12
32
-1
7
--- no second opinion
The original does not define it.
