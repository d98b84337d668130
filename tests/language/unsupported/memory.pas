begin
  Mem[$B800:0] := 65
end.
--- dialect
tp7
--- not run
memory.pas:2
Mem
