var who, best: string; height, top: Real; n, i: Integer;
begin
  Readln(n);
  for i := 1 to n do
  begin
    Readln(who); Readln(height);
    if (i = 1) or (height > top) then begin top := height; best := who end
  end;
  Writeln(best, ' is the tallest')
end.
