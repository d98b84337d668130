type T = object constructor Init; procedure P; virtual; end;
constructor T.Init; begin end;
procedure T.P; begin end;
var Buffer: array[0..3] of Byte;
const Link: Word = Ofs(TypeOf(T)^); Home: Word = Seg(Buffer);
procedure Table; far; begin end;
procedure Letter; inline($B0/Ord('A')/$B4/Ord(')'));
procedure Get(var p: Pointer); begin p := nil end;
procedure Unused;
begin
  Move(@Table^, Buffer, 1);
  Get(Pointer(MemL[0:32]));
  asm les di, Buffer; rep stosb end
end;
begin Writeln(Home = Seg(Buffer), ' ', StackLimit) end.
--- output
TRUE 0
--- dialect
tp7
