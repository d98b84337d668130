begin
  Mem[$C000:2] := 65
end.
--- dialect
tp7
--- not run
memory.pas:2
$C000:$0002
