type Point = record x, y: Integer; tag: string[3] end;
const
  Primes: array[1..4] of Byte = (2, 3, 5, 7);
  Single: array[1..1] of Byte = (9);
  Grid: array[1..2, 1..2] of Char = (('a', 'b'), 'cd');
  Corners: array[0..1] of Point = ((x: 1; y: 2; tag: 'one'), (x: -3; y: 4; tag: ''));
  Vowels: set of Char = ['a', 'e'];
  Rate: Real = 2;
  Nowhere: Pointer = nil;

function Next: Integer;
const Count: Integer = 10; { It keeps its value between calls. }
begin
  Inc(Count);
  Next := Count
end;

begin
  Primes[1] := 11;
  Writeln(Primes[1], Primes[4], Single[1], Grid[2, 1], Corners[1].x, Corners[0].tag);
  Writeln('e' in Vowels, Rate:4:1, ' ', Nowhere = nil);
  Write(Next); Writeln(' ', Next)
end.
--- output
1179c-3one
TRUE 2.0 TRUE
11 12
