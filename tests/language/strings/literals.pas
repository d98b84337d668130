begin
  Writeln('it''s', 'a'#65, #$42'c', '''', '');
  Writeln(Ord(^G), ' ', Length('a'^M^J), ' ', Ord(^[))
end.
--- output
it'saABc'
7 3 27
