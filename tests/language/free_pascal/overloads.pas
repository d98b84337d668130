{$mode objfpc}
procedure Show(n: Integer); overload;
begin Writeln('integer ', n) end;

procedure Show(r: Real); overload;
begin Writeln('real ', r:0:1) end;

procedure Show(const s: string); overload;
begin Writeln('string ', s) end;

procedure Show(a, b: Integer); overload; inline;
begin Writeln('two ', a + b) end;

begin
  Show(1); Show(1.5); Show('c'); Show('text'); Show(1, 2)
end.
--- dialect
fpc
--- output
integer 1
real 1.5
string c
string text
two 3
