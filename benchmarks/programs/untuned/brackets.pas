program Brackets;
const Samples: array[1..4] of string = (
        '{a[i] := (b[j] + c[k]) * (d - e[f[g]])}', '((1 + 2) * [3 - 4]) / {5 + (6 * 7)}',
        'f(g(h(x, [y, z]), {w}), v))', '[(a + b) * (c + d]) - (e + f)');
var stack: array[1..100] of Char;
    top, round, k: Integer;
    good: Longint;

procedure Push(c: Char);
begin top := top + 1; stack[top] := c end;

function Pop: Char;
begin Pop := stack[top]; top := top - 1 end;

function Balanced(s: string): Boolean;
var i: Integer;
begin
  top := 0;
  Balanced := False;
  for i := 1 to Length(s) do
    case s[i] of
      '(': Push(')');
      '[': Push(']');
      '{': Push('}');
      ')', ']', '}': if (top = 0) or (Pop <> s[i]) then Exit
    end;
  Balanced := top = 0
end;

begin
  good := 0;
  for round := 1 to 6000 do
    for k := 1 to 4 do if Balanced(Samples[k]) then good := good + 1;
  Writeln(good)
end.
