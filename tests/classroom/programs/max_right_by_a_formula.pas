var a, b: Integer;
begin
  Readln(a, b);
  Writeln((a + b + Abs(a - b)) div 2)
end.
