uses Dos;
var r: Registers;

procedure Machine;
begin
  Mem[$B800:0] := 65;
  Port[$3C8] := MemW[$40:$6C];
  Intr($10, r);
  Exec('COMMAND.COM', '');
  inline($FA / $FB)
end;

begin
  if ParamCount > 9 then Machine;
  Writeln('the rest still runs')
end.
--- dialect
tp7
--- output
the rest still runs
