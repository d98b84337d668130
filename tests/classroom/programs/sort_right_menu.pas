var a: array[1..20] of Integer; n, i, j, t: Integer;
  choice: Integer;
begin
  repeat
    Readln(choice);
    case choice of
      1: begin Readln(n); for i := 1 to n do Readln(a[i]) end;
      2: for i := 1 to n do Writeln(i, ': ', a[i]);
      3: for i := 1 to n - 1 do for j := 1 to n - i do if a[j] > a[j + 1] then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end
    end
  until choice = 4
end.
