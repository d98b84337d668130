procedure Beep; assembler;
asm
  mov ax, $0E07
  rep   stosb
end;

begin
  Beep
end.
--- dialect
tp7
--- not run
assembler.pas:4
the instruction `rep stosb`
DOSBox
