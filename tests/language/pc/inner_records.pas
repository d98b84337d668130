uses Dos;
type Proc = procedure;
var
  t: Text;
  f: file of Longint;
  s: SearchRec;
  p: Proc;
procedure Hello; far; begin Writeln('hello') end;
procedure Clear(var v: Pointer); begin v := nil end;
begin
  Assign(t, 'NOTES.TXT');
  Write(TextRec(t).Mode = fmClosed, ' ', TextRec(t).Name[0], ' ');
  Rewrite(t);
  Writeln(TextRec(t).Mode = fmOutput, ' ', TextRec(Output).Handle);
  Close(t);
  Assign(f, 'A LONG NAME.DATA'); Rewrite(f);
  Writeln(FileRec(f).RecSize, ' ', FileRec(f).Mode = fmInOut);
  Close(f);
  FindFirst('*.DATA', AnyFile, s);
  Writeln(SizeOf(SearchRec), ' ', s.Name);
  p := Hello; p;
  Clear(@p);
  Writeln(Assigned(p))
end.
--- output
TRUE N TRUE 1
4 TRUE
43 A LONG NAME.DATA
hello
FALSE
--- dialect
tp7
