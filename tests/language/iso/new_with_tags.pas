program tags(output);
type kind = (leaf, fork);
  node = record case k: kind of leaf: (value: integer); fork: (case deep: boolean of true: (); false: ()) end;
var p: ^node;
begin
  new(p, leaf); p^.k := leaf; p^.value := 7; writeln(p^.value:1); dispose(p, leaf);
  new(p, fork, true); dispose(p, fork, true)
end.
--- dialect
iso
--- output
7
