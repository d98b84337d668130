uses WinCrt, Strings;
begin
  StrCopy(WindowTitle, 'Marks');
  ScreenSize.Y := 100;
  InitWinCrt;
  CursorTo(2, 3);
  WriteChar('>');
  WriteBuf(WindowTitle, 4);
  Writeln(WhereX:2, WhereY:2, ScreenSize.X:3);
  DoneWinCrt
end.
--- output
>Mark 8 4 80
--- no second opinion
Free Pascal has WinCrt only on Windows.
