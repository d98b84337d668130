uses Overlay;
begin
  OvrInit('GAME.OVR');
  OvrSetBuf(OvrGetBuf + 1000);
  Writeln(OvrResult = ovrOk)
end.
--- output
TRUE
--- dialect
tp7
