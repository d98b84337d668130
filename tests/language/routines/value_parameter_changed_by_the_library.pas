uses Strings;
type Buffer = array[0..9] of Char;
var
  text: Buffer;
  alias: PChar;

procedure Show(own: Buffer);
begin
  StrCopy(alias, 'new');
  Writeln(own)
end;

begin
  StrCopy(text, 'old');
  alias := text;
  Show(text)
end.
--- output
old
