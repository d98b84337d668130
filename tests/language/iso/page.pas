program pages(output);
begin
  page; write('a'); page(output); writeln('b')
end.
--- dialect
iso
--- output
a
b
--- no second opinion
Free Pascal does not end the line first.
