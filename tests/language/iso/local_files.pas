program files(output);
type pair = record a, b: integer end;
var notes: text; pairs: file of pair; one: pair; c: char;
  function sum(count: integer): integer;
  var own: file of integer; i, total: integer;
  begin
    rewrite(own);
    for i := 1 to count do begin own^ := i; put(own) end;
    total := 0;
    if count > 1 then total := sum(count - 1);
    reset(own);
    while not eof(own) do begin total := total + own^; get(own) end;
    sum := total
  end;
begin
  writeln(sum(3):1);
  rewrite(pairs); writeln(eof(pairs));
  with pairs^ do begin a := 1; b := 2 end; put(pairs);
  one.a := 3; one.b := 4; write(pairs, one);
  reset(pairs); write(pairs^.b:2); read(pairs, one); writeln(one.a:2, pairs^.a:2, eof(pairs):6);
  rewrite(notes); write(notes, 'no end');
  reset(notes);
  while not eof(notes) do begin read(notes, c); write(c) end;
  writeln('|')
end.
--- dialect
iso
--- output
10
 true
 2 1 3 false
no end |
--- no second opinion
Free Pascal gives a last line no end of its own.
