{$DEFINE Wide}
var n: Word;
begin
  asm
    mov ax, 1
  {$IFDEF Wide}
    add ax, 10 {$IFDEF Never} rep stosw {$ENDIF}
    jmp @on
  @on:
  {$ELSE}
    add ax, 100
  @on:
  {$ENDIF}
    mov n, ax
  end;
  Writeln(n)
end.
--- output
11
--- dialect
tp7
