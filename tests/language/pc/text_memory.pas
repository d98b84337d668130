uses Crt;
type
  Cell = record Letter: Char; Color: Byte end;
  Page = array[1..25, 1..80] of Cell;
const Fixed: ^Page = Ptr($B800, 0);
var
  Screen: Page absolute $B800:0;
  Saved: Page;
begin
  Write('a');
  TextColor(Red); Write('b');
  TextAttr := $1E; Writeln(#201);
  Writeln(Chr(Mem[$B800:0]), Screen[1, 2].Letter, ' ', Ord(Fixed^[1, 3].Letter));
  Writeln(Mem[$B800:1], ' ', Screen[1, 2].Color, ' ', Hi(MemW[$B800:4]));
  Saved := Screen;
  ClrScr;
  Writeln(Screen[5, 1].Letter = ' ', ' ', Screen[5, 1].Color);
  Move(Saved, Mem[SegB800:0], SizeOf(Saved));
  Inc(Mem[$B800:0]);
  Mem[$B801:0] := Ord('z');
  GotoXY(1, 20);
  Writeln(Screen[1, 1].Letter, Screen[1, 9].Letter, ' ', Screen[1, 9].Color);
  GotoXY(1, 25); Writeln;
  Writeln(Screen[1, 1].Letter, Screen[1, 2].Letter)
end.
--- output
ab╔
ab 201
7 4 30
TRUE 30
bz 7

ab
--- dialect
tp7
