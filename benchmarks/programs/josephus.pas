program Josephus;
type Link = ^Person;
     Person = record number: Integer; next: Link end;
var first, last, gone: Link;
    i: Integer;
begin
  New(first);
  first^.number := 1;
  last := first;
  for i := 2 to 20000 do begin New(last^.next); last := last^.next; last^.number := i end;
  last^.next := first;
  while last^.next <> last do
  begin
    for i := 1 to 40 do last := last^.next;
    gone := last^.next;
    last^.next := gone^.next;
    Dispose(gone)
  end;
  Writeln(last^.number)
end.
