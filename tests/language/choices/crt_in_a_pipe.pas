uses Crt;
begin
  ClrScr;
  TextColor(Yellow);
  Write('plain ');
  Delay(60000);
  Write(KeyPressed, ' ');
  Write(ReadKey, ' ');
  while KeyPressed do ReadKey;
  Writeln(ReadKey)
end.
--- input
ab
--- output
plain TRUE a b
--- no second opinion
Its crt writes escape codes to a pipe.
