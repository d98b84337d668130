{$mode objfpc}{$H+}
var
  s, t: string;
  short: ShortString;
  i: Integer;
begin
  for i := 1 to 1000 do s := s + 'x';
  t := s; t[1] := 'y'; short := s;
  Writeln(Length(s), s[1], t[1], Length(short));
  SetLength(t, 3);
  Writeln(t)
end.
--- dialect
fpc
--- output
1000xy255
yxx
