program Old(Input, Output);
{$C-,U+,B+,G512}
type
  Word = record ax, bx, cx, dx, bp, si, di, ds, es, flags: Integer end;
var
  unit: Word;
  object: Text;
  c: Char;
  n: Integer;

overlay function Counted: Boolean;
begin n := n + 1; Counted := True end;

procedure Library; external 'LIB.BIN';
procedure Entry(x: Integer); external Library[3];

begin
  TextMode(C40); TextMode; ClrScr; GotoXY(3, 2);
  Writeln(Con, WhereX, ' ', $8000, ' ', $FFFF, ' ', $7FFF);
  Read(Kbd, c); Write(Trm, c);
  Read(Kbd, c); Writeln(' ', Ord(c));
  unit.ax := $0F00; Intr($10, unit);
  Writeln(Hi(unit.ax), 1.5);
  if (n > 0) and Counted then;
  Assign(object, 'NONE.TXT'); {$I-} Reset(object); {$I+}
  Writeln(IOResult, ' ', n);
  Writeln(Aux, 'unseen')
end.
--- input
y
--- output
3 -32768 -1 32767
y 13
40  1.5000000000E+00
1 1
--- dialect
tp3
