type Pair = array[1..2] of Integer;
var
  a: Pair;
  r: record n: Integer end;
  s: string;

procedure Exchange(var x, y: Integer);
var t: Integer;
begin t := x; x := y; y := t end;

procedure Spoil(copy: Pair; text: string);
begin copy[1] := 0; text[1] := '!' end;

procedure Alias(var x: Integer);
begin x := 7; Write(r.n); r.n := 8; Write(x) end;

procedure Shout(var c: Char);
begin c := UpCase(c) end;

begin
  a[1] := 1; a[2] := 2; r.n := 3; s := 'abc';
  Exchange(a[1], a[2]); Exchange(a[2], r.n); Spoil(a, s); Shout(s[2]);
  Writeln(a[1], a[2], r.n, s);
  Alias(r.n);
  Writeln
end.
--- output
231aBc
78
