program Caesar;
var message: string;
    round: Integer;

function Shifted(s: string; key: Integer): string;
var i: Integer;
    coded: string;
begin
  coded := '';
  for i := 1 to Length(s) do
    if s[i] in ['a'..'z'] then coded := coded + Chr((Ord(s[i]) - Ord('a') + key) mod 26 + Ord('a'))
    else coded := coded + s[i];
  Shifted := coded
end;

begin
  message := 'gallia est omnis divisa in partes tres, quarum unam incolunt belgae';
  for round := 1 to 5000 do message := Shifted(message, round mod 26);
  Writeln(message)
end.
