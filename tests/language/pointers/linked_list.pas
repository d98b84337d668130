type
  Link = ^Node;
  Node = record value: Integer; next: Link end;
var
  head, p: Link;
  i: Integer;

procedure Append(var list: Link; value: Integer);
begin
  if list <> nil then Append(list^.next, value)
  else
  begin
    New(list);
    list^.value := value;
    list^.next := nil
  end
end;

begin
  for i := 1 to 4 do Append(head, i * i);
  head^.next^ := head^.next^.next^;
  while head <> nil do
  begin
    Write(head^.value:3);
    p := head; head := head^.next;
    Dispose(p)
  end;
  Writeln
end.
--- output
  1  9 16
