{$mode iso}
program arithmetic(output);
type digit = 0..9; day = (mon, tue, wed); early = mon..tue;
var a, b: integer; d: digit; e: early;
begin
  a := -7; b := 3;
  writeln(a mod b:3, -7 mod 3:3, (-7) mod 3:3, -b mod 2:3, a div b:3);
  a := 200; writeln(a * a * a:1, maxint:11);
  d := 9; e := tue; writeln(d + d - 20:1, succ(d):3, ord(succ(e)):2);
  writeln(round(2.5):1, round(-2.5):3)
end.
--- dialect
iso
--- output
  2 -1  2 -1 -2
8000000 2147483647
-2 10 2
3 -3
--- no second opinion
Free Pascal holds Succ to the subrange, and not to its host type.
