program parameters(output);
  function twice(function f(x: integer): integer; x: integer): integer;
  begin twice := f(f(x)) end;
  function square(x: integer): integer;
  begin square := x * x end;
  procedure nothing; begin end;
  procedure count(depth: integer; procedure tell);
  var n: integer;
    procedure bump; begin n := n - 5 end;
  begin
    n := 1;
    if depth = 0 then count(1, bump) else tell;
    write(n div 3:3)
  end;
begin
  write(twice(square, 3):1); count(0, nothing); writeln
end.
--- dialect
iso
--- output
81  0 -1
