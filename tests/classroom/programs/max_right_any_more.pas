uses Crt;
var x, m: Real; first: Boolean; c: Char;
begin
  first := True;
  repeat
    Readln(x);
    if first or (x > m) then m := x;
    first := False;
    Write('Another? '); c := UpCase(ReadKey)
  until c = 'N';
  Writeln(m:0:1)
end.
