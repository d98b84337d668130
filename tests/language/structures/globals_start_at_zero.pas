var
  i: Integer;
  r: Real;
  s: string;
  b: Boolean;
  p: Pointer;
  a: array[1..2] of record c: Char; members: set of Byte end;
begin
  Writeln(i, r:4:1, ' [', s, '] ', b, ' ', p = nil, ' ', Ord(a[2].c), ' ', a[1].members = [])
end.
--- output
0 0.0 [] FALSE TRUE 0 TRUE
