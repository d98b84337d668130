begin
  if True then Writeln('a');
  else Writeln('b')
end.
--- compile error
3:3
`;` before `else`
