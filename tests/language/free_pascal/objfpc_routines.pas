{$mode objfpc}
var
  start: Integer = 40000;
  names: array[1..2] of string = ('a', 'b');

function Seven(): Integer;
begin
  Result := 3;
  Result := Result + 4
end;

function Sign(n: Integer): Integer;
begin
  if n < 0 then Exit(-1);
  Sign := 0;
  if n > 0 then Sign := Sign + 1
end;

procedure Split(n: Integer; out tens, units: Integer; base: Integer = 10);
begin tens := n div base; units := n mod base end;

function Fresh: Integer;
var count: Integer = 5;
begin Inc(count); Result := count end;

var a, b: Integer;
begin
  Writeln(start, names[2], SizeOf(Integer), ' ', Seven(), Sign(-5), Sign(5), ' ', Fresh, Fresh);
  Split(42, a, b); Write(a, b);
  Split(42, a, b, 16); Writeln(a, b, ' ', %101, ' ', &17, ' ', 1 << 4)
end.
--- dialect
fpc
--- output
40000b4 7-11 66
42210 5 15 16
