uses Crt;
var c: Char;
begin
  ClrScr;
  TextColor(Yellow + Blink); TextBackground(Blue);
  Window(11, 6, 40, 10);
  GotoXY(3, 2);
  Write(Chr(201), Chr(205));
  Writeln(WhereX:2, WhereY:2, TextAttr:4, Lo(WindMax):3);
  Sound(440); Delay(60000); NoSound;
  repeat until KeyPressed;
  while KeyPressed do c := ReadKey;
  Writeln(c, Ord(ReadKey))
end.
--- input
y
--- output
╔═ 5 2 158 39
y13
--- no second opinion
Its crt writes escape sequences into a pipe.
