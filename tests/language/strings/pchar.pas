var
  p, q: PChar;
  buffer: array[0..9] of Char;
begin
  p := 'hello';
  q := p + 3;
  Writeln(p, ' ', q, ' ', p[1], p^, q - p);
  buffer[0] := 'o'; buffer[1] := 'k'; buffer[2] := #0;
  p := buffer;
  p[0] := 'O';
  Inc(p);
  Writeln(PChar(@buffer), ' ', p)
end.
--- output
hello lo eh3
Ok k
