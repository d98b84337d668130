type Letters = set of 'a'..'z';
var
  s, t: Letters;
  numbers: set of Byte;
  n: Integer;

procedure Show(shown: Letters);
var c: Char;
begin
  for c := 'a' to 'z' do
    if c in shown then Write(c);
  Write(' ')
end;

begin
  s := ['a'..'d', 'z']; t := s; Exclude(t, 'a'); Include(t, 'm');
  Show(s + t); Show(s - t); Show(s * t); Show(['e'..'a']);
  Writeln(s = t, s <> t, ['b'] <= s, s >= t, [] = s - s);
  n := 3; numbers := [0, n..n * 2, 255];
  Writeln(n in numbers, 7 in numbers, n + 252 in numbers, not (n in [1, 2]))
end.
--- output
abcdmz a bcdz  FALSETRUETRUEFALSETRUE
TRUEFALSETRUETRUE
