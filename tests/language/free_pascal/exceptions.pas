{$mode objfpc}{$H+}
uses SysUtils;
var depth, i, zero: Integer; word_: string; small: array[1..2] of Integer;

function Safe(n: Integer): Integer;
begin
  try Result := 10 div n except Result := -1 end
end;

procedure Half(var n: Integer);
begin
  n := n + 100;
  if Odd(n) then raise EConvertError.CreateFmt('%d is odd', [n]);
  n := n div 2
end;

function FirstAbove(limit: Integer): Integer;
var n: Integer;
begin
  for n := 1 to 9 do
    try
      if n = 1 then Continue;
      if n > limit then Exit(n)
    finally
      Inc(depth)
    end;
  Result := 0
end;

begin
  zero := 0;
  Writeln(Safe(5), ' ', Safe(0), ' ', FirstAbove(2), ' ', depth);
  for i := 0 to 4 do
    try
      case i of
        0: Writeln(i div zero);
        1: Writeln(StrToInt('1x'));
        2: raise Exception.Create('mine');
        3: {$R+} small[i] := 1; {$R-}
      end;
      Writeln('nothing')
    except
      on EDivByZero do Writeln('zero');
      on E: EIntError do Writeln(E.ClassName);
      on E: EConvertError do Writeln(E.Message);
    else
      Writeln('other')
    end;
  depth := 1;
  try
    try Half(depth) except Writeln('passed on'); raise end
  except
    on E: Exception do Writeln(E.ClassName, ': ', E.Message, ' ', depth)
  end;
  { What a loop has changed is there when it fails. }
  word_ := 'abcd';
  try
    for i := 1 to 4 do word_[i] := Chr(65 + 6 div (3 - i))
  except
    Writeln(word_)
  end;
  depth := 3;
  while True do
    try Break finally depth := -7 end;
  Writeln(depth div 2);
  try Halt finally Writeln('not after Halt') end
end.
--- dialect
fpc
--- output
2 -1 3 3
zero
"1x" is an invalid integer
other
ERangeError
nothing
passed on
EConvertError: 101 is odd 101
DGcd
-3
