{$X+}
function Noisy: Integer;
begin Writeln('called'); Noisy := 1 end;

begin
  Noisy
end.
--- output
called
