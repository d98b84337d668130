var
  i: Integer;
  c: Char;
begin
  case 7 of 1: Write('a') else Write('b'); Write('c') end;
  case 7 of 1: Write('no match does nothing') end;
  Writeln;
  for i := -1 to 6 do
    case i of
      -1, 1: Write('u');
      2..4, 6: begin Write('r'); Write(i) end;
      0: ;
    else
      Write('e')
    end;
  for c := 'Y' to '[' do
    case c of
      'A'..'Z': if c = 'Y' then Write('y');
      else Write('?')
    end;
  case i > 0 of True: Writeln('+'); False: Writeln('-') end
end.
--- output
bc
uur2r3r4er6y?+
