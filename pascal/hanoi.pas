{ The Tower of Hanoi: the shortest solution from any legal position.

  It reads the number of disks, then each disk's peg, smallest disk first,
  and writes the moves that bring them all to peg 3. A full tower of n
  disks takes 2^n - 1. }

program Hanoi;

const
  MaxDisks = 31; { So that the number of moves fits in a Longint. }
  Goal = 3;

type
  Peg = 1..3;
  Position = array[1..MaxDisks] of Peg;

var
  Start: Position;
  Count, I: Integer;

function ThirdPeg(A, B: Peg): Peg;
begin
  ThirdPeg := 6 - A - B
end;

{ The number of moves, without making them. A disk that is out of place
  moves once, and then the tower of the smaller disks follows it. }
function Minimum(Pegs: Position; Disks: Integer): Longint;
var
  Disk: Integer;
  Target: Peg;
  Moves: Longint;
begin
  Moves := 0;
  Target := Goal;
  for Disk := Disks downto 1 do
  begin
    Moves := 2 * Moves;
    if Pegs[Disk] <> Target then
    begin
      Inc(Moves);
      Target := ThirdPeg(Pegs[Disk], Target)
    end
  end;
  Minimum := Moves
end;

{ Brings disks 1 to Disk to the Target peg, from wherever they are. }
procedure Gather(var Pegs: Position; Disk: Integer; Target: Peg);
begin
  if Disk > 0 then
  begin
    if Pegs[Disk] <> Target then
    begin
      Gather(Pegs, Disk - 1, ThirdPeg(Pegs[Disk], Target));
      Writeln('Disk ', Disk, ' from ', Pegs[Disk], ' to ', Target);
      Pegs[Disk] := Target
    end;
    Gather(Pegs, Disk - 1, Target)
  end
end;

begin
  Readln(Count);
  for I := 1 to Count do
    Readln(Start[I]);
  Writeln('Moves: ', Minimum(Start, Count));
  Gather(Start, Count, Goal)
end.
