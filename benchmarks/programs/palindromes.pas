program Palindromes;
var n, found, sevens: Longint;
    i: Integer;
    digits, backwards: string;
begin
  found := 0; sevens := 0;
  for n := 1 to 150000 do
  begin
    Str(n, digits);
    backwards := '';
    for i := Length(digits) downto 1 do backwards := backwards + digits[i];
    if backwards = digits then Inc(found);
    if Pos('77', Copy(digits, 2, 4)) > 0 then Inc(sevens)
  end;
  Writeln(found, ' ', sevens)
end.
