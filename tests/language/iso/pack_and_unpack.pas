program packing(output);
var loose: array [0..5] of char; tight: packed array [1..3] of char; i: integer;
begin
  for i := 0 to 5 do loose[i] := chr(ord('a') + i);
  pack(loose, 2, tight); writeln(tight, tight < 'cdf');
  tight := 'XYZ'; unpack(tight, loose, 3);
  for i := 0 to 5 do write(loose[i]);
  writeln
end.
--- dialect
iso
--- output
cde true
abcXYZ
