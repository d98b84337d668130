{$mode objfpc}
uses Math, StrUtils, SysUtils;

function Max(a, b: string): string; overload;
begin
  Result := a + b
end;

function Min(a, b: Real): Real;
begin
  Result := a + b
end;

var c: Char;
begin
  Writeln(Max(1, 2), ' ', Max('ab', 'cd'), ' ', Min(1, 2):0:1);
  Writeln(IfThen(True, 1, 2), IfThen(False, 'yes', 'no'));
  c := LowerCase('Q');
  Writeln(c)
end.
--- dialect
fpc
--- output
2 abcd 3.0
1no
q
