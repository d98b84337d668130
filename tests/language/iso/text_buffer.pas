program squeeze(input, output);
var c: char;
begin
  while not eof do begin
    while not eoln do begin
      if input^ <> ' ' then begin output^ := input^; put(output) end;
      get(input)
    end;
    read(c); writeln(ord(c):3)
  end
end.
--- dialect
iso
--- input
a b

 c
--- output
ab 32
 32
c 32
--- no second opinion
Free Pascal 3.2.2 garbles what is put through the buffer of Output.
