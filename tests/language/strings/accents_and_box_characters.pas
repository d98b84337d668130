var s: string;
begin
  s := 'città';
  Writeln(Length(s), s[5], Chr(201), #205, ' ', Ord('╔'), ' ', Ord(Chr(200)));
  Writeln(s:7, Chr(Ord(s[5])) = 'à')
end.
--- dialect
tp7
--- output
5à╔═ 201 200
  cittàTRUE
