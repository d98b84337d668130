unit Twice;

interface

procedure BumpTwice;
function Name: string;

implementation

uses Counter;

procedure BumpTwice;
begin Bump; Bump end;

function Name: string;
begin Name := 'twice' end;

begin
  Writeln('twice starts')
end.
