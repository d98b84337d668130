type
  Kind = (Circle, Box);
  Shape = record
    name: Char;
    case tag: Kind of
      Circle: (radius: Integer);
      Box: (width, height: Integer)
  end;
var
  s, t: Shape;
  overlay: record
    case Boolean of
      False: (whole: Longint);
      True: (bytes: array[0..3] of Byte)
  end;
begin
  s.tag := Box; s.width := 3; s.height := 4;
  t := s; s.radius := 5;
  Writeln(s.width, s.height, t.radius, Ord(t.tag));
  overlay.whole := $01020304;
  overlay.bytes[3] := 255;
  Writeln(overlay.bytes[0], ' ', overlay.whole)
end.
--- output
5431
4 -16645372
