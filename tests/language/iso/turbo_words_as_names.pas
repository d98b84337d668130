program words(output);
type string = packed array [1..3] of char; object = (unit, uses);
var shl: string; xor: object; asm: integer;
begin
  shl := 'abc'; xor := uses; asm := ord(xor);
  writeln(shl, asm:2)
end.
--- dialect
iso
--- output
abc 1
--- no second opinion
Free Pascal reserves some of these even in its ISO mode.
