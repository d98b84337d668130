{$mode objfpc}{$H+}
uses SysUtils, StrUtils;
var n: Integer; x: Double;
begin
  Writeln('[', Trim(#9' a b '), '|', TrimLeft(' a '), '|', TrimRight(' a '), ']');
  Writeln(UpperCase('aB1'), LowerCase('aB1'), AnsiUpperCase('x'), UpCase('abc'), QuotedStr('it''s'));
  Writeln(CompareStr('a', 'c'), CompareStr('abc', 'a'):3, CompareText('a', 'B'):3, SameText('a', 'A'));
  Writeln(StringReplace('aAa', 'a', '\1', []), StringReplace('aAa', 'a', '-', [rfReplaceAll, rfIgnoreCase]));
  Writeln(IntToStr(-5) + IntToHex(255, 4), IntToHex(Longint(-1), 2):9, HexStr(255, 3):4, BinStr(5, 4):5);
  Writeln(StrToInt(' 12'), StrToIntDef('x', -1), TryStrToInt('$F', n), n, TryStrToFloat('1,5', x));
  Writeln(StrToFloat('2.5'):0:1, BoolToStr(True), BoolToStr(False, True), StringOfChar('*', 3));
  Writeln(ExtractFileName('a/b.c'), ExtractFileExt('a.b/c'), ExtractFileDir('a/b'), ChangeFileExt('b.c', '.d'));
  Writeln(FileExists('none'), CreateDir('d'), DirectoryExists('d'), RemoveDir('d'), DeleteFile('d'));
  Writeln(ReverseString('abc'), LeftStr('abc', 2), RightStr('abc', 5), MidStr('abc', 2, 1), DupeString('ab', 2));
  Writeln(PosEx('a', 'aba', 2), RPos('a', 'abab'), AnsiContainsText('Abc', 'aB'), AnsiStartsStr('a', 'ab'));
  Writeln(PadLeft('a', 3), PadCenter('b', 4), PadRight('c', 3), AddChar('0', '7', 3), IfThen(n > 0, 'y', 'n'));
  Writeln(WordCount('to be, or', StdWordDelims), ExtractWord(2, 'to be', [' ']), IntToRoman(1994));
  Writeln(StrToInt('12x'))
end.
--- dialect
fpc
--- exit code
217
--- output
[a b|a | a]
AB1ab1XABC'it''s'
-2  1 -1TRUE
\1Aa---
-500FF FFFFFFFF 0FF 0101
12-1TRUE15FALSE
2.5-1False***
b.cab.d
FALSETRUETRUETRUEFALSE
cbaababcbabab
33TRUETRUE
  a  b c  007y
3beMCMXCIV
