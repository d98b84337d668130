const
  Side = 200;
  Area = Side * Side;
  Letter = Chr(Ord('a') + 2);
  Greeting = 'Hello, ' + 'world';
  Half = 1 / 2;
  Size = SizeOf(Longint) * Length(Greeting);
var l: Longint;
begin
  l := 200 * 200;
  Writeln(l, ' ', Area, ' ', Letter, ' ', Greeting, ' ', Half:0:2, ' ', Size, ' ', MaxInt)
end.
--- output
40000 40000 c Hello, world 0.50 48 32767
