{$mode objfpc}{$H+}
uses SysUtils;
const Values: array[1..9] of Double = (0, 2.5, -1234567.891, 0.1, -0.004, 1e15, 0.00001, 1e-6, 0.995);
var x: Double; when: TDateTime; year, month, day: Word;
begin
  for x in Values do begin
    Writeln(FloatToStr(x), ' ', FloatToStrF(x, ffFixed, 8, 2), ' ', FloatToStrF(x, ffExponent, 4, 2),
      ' ', FloatToStrF(x, ffNumber, 15, 1), ' ', FloatToStrF(x, ffGeneral, 4, 0));
    Writeln(FormatFloat('0.00', x), ' ', FormatFloat('#,##0.##', x), ' ', FormatFloat('#.#"%"', x),
      ' ', FormatFloat('000', x), ' ', FormatFloat('0.0E+00', x), ' ', FormatFloat('0;(0);nil', x));
    Writeln(Format('%f|%8.3f|%-8.0f|%n|%.3e|%.6g', [x, x, x, x, x, x]))
  end;
  Writeln(Format('%d|%5d|%-5d|%.3d|%x|%%|%s|%5s|%-5.2s|%*d|%0:d', [1, 2, 3, -4, 255, 'a', 'bc', 'def', 3, 9]));
  when := EncodeDate(1992, 10, 30) + EncodeTime(15, 4, 5, 60);
  DecodeDate(when + 2, year, month, day);
  Writeln(year, month:3, day:3, DayOfWeek(when):2, IsLeapYear(1900):6, Now > when);
  Writeln(DateToStr(when), ' ', TimeToStr(when), ' ', DateTimeToStr(when));
  Writeln(FormatDateTime('dddd d mmm yyyy, dd/mm/yy hh:mm:ss.zzz "at" h:nn am/pm', when))
end.
--- dialect
fpc
--- output
0 0.00 0.000E+00 0.0 0
0.00 0 % 000 0.0E+00 nil
0.00|   0.000|0       |0.00|0.00E+000|0
2.5 2.50 2.500E+00 2.5 2.5
2.50 2.5 2.5% 003 2.5E+00 3
2.50|   2.500|3       |2.50|2.50E+000|2.5
-1234567.891 -1234567.89 -1.235E+06 -1,234,567.9 -1.235E6
-1234567.89 -1,234,567.89 -1234567.9% -1234568 -1.2E+06 (1234568)
-1234567.89|-1234567.891|-1234568|-1,234,567.89|-1.23E+006|-1.23457E6
0.1 0.10 1.000E-01 0.1 0.1
0.10 0.1 .1% 000 1.0E-01 0
0.10|   0.100|0       |0.10|1.00E-001|0.1
-0.004 0.00 -4.000E-03 0.0 -0.004
-0.00 -0.00 -.0% -000 -4.0E-03 (0)
0.00|  -0.004|0       |0.00|-4.00E-003|-0.004
1E15 1000000000000000.00 1.000E+15 1,000,000,000,000,000.0 1E15
1000000000000000.00 1,000,000,000,000,000 1000000000000000% 1000000000000000 1.0E+15 1000000000000000
1000000000000000.00|1000000000000000.000|1000000000000000|1,000,000,000,000,000.00|1.00E+015|1E15
0.00001 0.00 1.000E-05 0.0 0.00001
0.00 0.00 .0% 000 1.0E-05 0
0.00|   0.000|0       |0.00|1.00E-005|0.00001
1E-6 0.00 1.000E-06 0.0 1E-6
0.00 0.00 .0% 000 1.0E-06 0
0.00|   0.000|0       |0.00|1.00E-006|1E-6
0.995 1.00 9.950E-01 1.0 0.995
1.00 1 1% 001 1.0E+00 1
0.99|   0.995|1       |0.99|9.95E-001|0.995
1|    2|3    |-004|FF|%|a|   bc|de   |  9|1
1992 11  1 6 FALSETRUE
30-10-92 15:04:05 30-10-92 15:04:05
Friday 30 Oct 1992, 30-10-92 03:04:05.060 at 3:04 pm
