{$mode objfpc}
var
  alone: Integer;
  row: array[1..3] of Integer;
  word: string;

procedure Step(var all: array of Integer);
begin
  Inc(all[0]);
  Write(High(all), ' ')
end;

procedure Shout(var all: array of string);
begin
  all[0] := all[0] + '!'
end;

begin
  Step(alone);
  Step(row[2]);
  word := 'hi';
  Shout(word);
  Writeln(alone, row[1], row[2], row[3], word)
end.
--- dialect
fpc
--- output
0 0 1010hi!
