var
  big: Int64;
  huge: QWord;
  c: Cardinal;
  i: Integer;
begin
  big := 1;
  for i := 1 to 21 do big := big * i;
  huge := High(QWord); c := 0; Dec(c);
  Writeln(big, ' ', huge, ' ', huge div 10, ' ', c, ' ', Low(Int64))
end.
--- dialect
fpc
--- output
-4249290049419214848 18446744073709551615 1844674407370955161 4294967295 -9223372036854775808
