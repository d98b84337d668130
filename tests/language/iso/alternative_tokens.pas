{$mode iso}
program tokens(output);
var p: @integer; a: array (. 1..2 .) of integer;
begin
  new(p); p@ := 4; { one kind opens *) a(.1.) := p^; (* and the other closes }
  writeln(a[1]:1)
end.
--- dialect
iso
--- output
4
--- no second opinion
Free Pascal pairs each bracket of a comment with its own kind.
