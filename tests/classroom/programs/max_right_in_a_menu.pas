var a: array[1..20] of Integer; n, i, j, t: Integer;
  choice: Char;
begin
  repeat
    Writeln('1 enter, 2 smallest, 3 largest, 0 quit'); Readln(choice);
    case choice of
      '1': begin Readln(n); for i := 1 to n do Readln(a[i]) end;
      '2': begin t := a[1]; for i := 2 to n do if a[i] < t then t := a[i]; Writeln(t) end;
      '3': begin t := a[1]; for i := 2 to n do if a[i] > t then t := a[i]; Writeln(t) end
    end
  until choice = '0'
end.
