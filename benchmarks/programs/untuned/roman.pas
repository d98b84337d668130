program Roman;
const Values: array[1..13] of Integer = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
      Signs: array[1..13] of string[2] =
        ('M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX', 'V', 'IV', 'I');
var n, round: Integer;
    numeral, longest: string;
    letters: Longint;

function ToRoman(n: Integer): string;
var i: Integer;
    s: string;
begin
  s := '';
  for i := 1 to 13 do
    while n >= Values[i] do
    begin
      s := s + Signs[i];
      n := n - Values[i]
    end;
  ToRoman := s
end;

begin
  longest := '';
  letters := 0;
  for round := 1 to 10 do
    for n := 1 to 3999 do
    begin
      numeral := ToRoman(n);
      letters := letters + Length(numeral);
      if Length(numeral) > Length(longest) then longest := numeral
    end;
  Writeln(longest, ' ', letters)
end.
