type Link = ^Node; Node = record value: Integer; next: Link end;
var head, p, q: Link; i, t: Integer;
begin
  head := nil;
  for i := 1 to 8 do begin New(p); p^.value := Random(90) + 10; p^.next := head; head := p end;
  p := head;
  while p <> nil do
  begin
    q := p^.next;
    while q <> nil do
    begin
      if q^.value < p^.value then begin t := p^.value; p^.value := q^.value; q^.value := t end;
      q := q^.next
    end;
    Write(p^.value:3); p := p^.next
  end
end.
