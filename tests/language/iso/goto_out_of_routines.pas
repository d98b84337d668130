program escapes(output);
label 1, 9;
var tries, seen: integer;
  procedure fail(var mark: integer);
  begin mark := tries; goto 1 end;
  function stop: integer;
  begin stop := 0; goto 9 end;
begin
  tries := 0; seen := -1;
1: writeln(tries:1, seen:3);
  tries := tries + 1;
  if tries < 3 then fail(seen);
  seen := stop;
  writeln('not reached');
9: writeln('end', seen:2)
end.
--- dialect
iso
--- output
0 -1
1  1
2  2
end 2
