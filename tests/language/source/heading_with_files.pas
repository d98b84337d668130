program Standard(input, output);
begin
  Writeln(output, 'standard')
end.
--- output
standard
