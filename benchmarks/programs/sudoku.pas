program Sudoku;
type Digits = set of 1..9;
var rows, columns, boxes: array[0..8] of Digits;
    found: Longint;

procedure Fill(cell: Integer);
var r, c, b, digit: Integer;
begin
  if cell = 81 then begin Inc(found); Exit end;
  r := cell div 9; c := cell mod 9; b := r div 3 * 3 + c div 3;
  for digit := 1 to 9 do
    if (found < 2000) and not (digit in rows[r]) and not (digit in columns[c])
      and not (digit in boxes[b]) then
    begin
      Include(rows[r], digit); Include(columns[c], digit); Include(boxes[b], digit);
      Fill(cell + 1);
      Exclude(rows[r], digit); Exclude(columns[c], digit); Exclude(boxes[b], digit)
    end
end;

begin
  Fill(0);
  Writeln(found)
end.
