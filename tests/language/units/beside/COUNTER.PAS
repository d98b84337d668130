unit Counter;

interface

const Step = 2;
type Tally = record hits: Integer end;
var total: Integer;

procedure Bump;
function Name: string;

implementation

var hidden: Integer;

procedure Bump;
begin Inc(total, Step + hidden) end;

function Name;
begin Name := 'counter' end;

begin
  hidden := 1;
  Writeln('counter starts')
end.
