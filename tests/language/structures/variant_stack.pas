{ The cells of a stack are variant records, reached directly, by `with` and as var parameters. }
type
  Cell = packed record
    tag: Byte;
    case Integer of
      0: (whole: Longint);
      1: (low, high: Word);
      2: (tiny: Shortint);
      3: (next: ^Integer)
  end;
var
  stack: array[1..4] of Cell;
  spare: Cell;
  i: Integer;

procedure Twice(var c: Cell);
begin c.whole := 2 * c.whole end;

function Pushed: Integer;
begin Inc(i); Pushed := i end;

begin
  for i := 1 to 4 do stack[i].whole := -i;
  stack[1] := stack[3]; stack[3].low := 0; spare := stack[1]; spare := spare;
  Twice(stack[1]);
  with stack[2] do Inc(tiny);
  Dec(stack[4].high);
  i := 200; spare.tiny := i;
  Writeln(stack[1].whole, ' ', stack[2].whole, ' ', stack[3].whole, ' ', stack[4].high);
  Writeln(spare.whole, ' ', spare.tiny, ' ', spare.low, ' ', spare.tag);
  i := 0; stack[Pushed].whole := 7; stack[Pushed] := stack[1];
  Writeln(i, stack[2].whole)
end.
--- output
-6 -1 -65536 65534
-56 -56 65480 0
27
