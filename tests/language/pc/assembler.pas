type Pair = record Low, High: Word end;
const Step = 3;
var
  p: Pair;
  Total: Longint;
  Table: array[0..3] of Byte;

function Max(a, b: Integer): Integer; assembler;
asm
  mov ax, a
  cmp ax, [b]   { signed }
  jge @done
  mov ax, b
@done:
end;

function Product(a, b: Word): Longint; assembler;
asm mov ax, a; mul b end;

function IsOdd(n: Byte): Boolean; assembler;
asm mov al, n; and al, 1; shl al, 7 end;

function Upper(c: Char): Char;
begin
  asm
    mov al, c
    sub al, 'a' - 'A'
    mov @Result, al
  end
end;

begin
  Writeln(Max(-5, 3), ' ', Max(7, -9), ' ', Product(1000, 1000), ' ', IsOdd(3), ' ', Upper('q'));
  Total := 65530;
  asm
    mov cx, 2 * (Step + 1)
  @again: add word ptr Total, cx
    adc word ptr [Total + 2], 0
    loop @again
    push 0ABCDh
    pop p.High
    mov Table[2], 101b
    mov ax, -7; cwd; mov bx, 2; idiv bx
    mov p.Low, dx
  end;
  Writeln(Total, ' ', p.High, ' ', Integer(p.Low), ' ', Table[2])
end.
--- output
3 7 1000000 TRUE Q
65566 43981 -1 5
--- dialect
tp7
