var
  a: array[1..4] of Integer;
  flags: array[0..2] of Boolean;
  s: string[8];
begin
  FillChar(a, SizeOf(a), 1);
  a[1] := -2;
  Move(a[1], a[2], 2 * SizeOf(Integer));
  Writeln(a[1]:4, a[2]:4, a[3]:4, a[4]:4);
  FillChar(flags, SizeOf(flags), True);
  FillChar(s[1], 5, '*');
  s[0] := #5;
  Writeln(flags[2], s, ParamCount, '[', ParamStr(1), ']')
end.
--- output
  -2  -2 257 257
TRUE*****0[]
