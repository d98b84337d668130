procedure Beep; assembler;
asm
  mov ax, $0E07
  int $10
end;

begin
  Beep
end.
--- dialect
tp7
--- not run
assembler.pas:2
assembly language
