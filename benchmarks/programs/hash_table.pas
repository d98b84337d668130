program HashTable;
type Link = ^Entry;
     Entry = record key, times: Longint; next: Link end;
var buckets: array[0..996] of Link;
    i, distinct: Longint;

procedure Count(key: Longint);
var p: Link;
begin
  p := buckets[key mod 997];
  while (p <> nil) and (p^.key <> key) do p := p^.next;
  if p = nil then
  begin
    New(p);
    p^.key := key; p^.times := 0; p^.next := buckets[key mod 997];
    buckets[key mod 997] := p;
    Inc(distinct)
  end;
  Inc(p^.times)
end;

begin
  for i := 1 to 150000 do Count(i * 7919 mod 10007);
  Writeln(distinct)
end.
