program Payroll;
type Worker = record grade: Integer; hours, rate, earned: Real end;
var staff: array[1..500] of Worker;
    i, week: Integer;
    total: Real;

function Pay(const one: Worker): Real;
begin
  with one do
    if hours > 40 then Pay := rate * (40 + 1.5 * (hours - 40)) else Pay := rate * hours
end;

begin
  for i := 1 to 500 do
    with staff[i] do begin grade := i mod 5; rate := 10 + grade * 2.5 end;
  for week := 1 to 400 do
    for i := 1 to 500 do
    begin
      staff[i].hours := 30 + (i + week) mod 20;
      staff[i].earned := staff[i].earned + Pay(staff[i])
    end;
  for i := 1 to 500 do total := total + staff[i].earned;
  Writeln(total:0:2)
end.
