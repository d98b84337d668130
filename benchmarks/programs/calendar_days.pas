program CalendarDays;
var year, month, day, weekday, fridays: Integer;

function IsLeap(year: Integer): Boolean;
begin IsLeap := (year mod 4 = 0) and ((year mod 100 <> 0) or (year mod 400 = 0)) end;

function DaysIn(month, year: Integer): Integer;
begin
  case month of
    4, 6, 9, 11: DaysIn := 30;
    2: if IsLeap(year) then DaysIn := 29 else DaysIn := 28
  else DaysIn := 31
  end
end;

begin
  for year := 1 to 2400 do
    for month := 1 to 12 do
      for day := 1 to DaysIn(month, year) do
      begin
        weekday := weekday mod 7 + 1;
        if (day = 13) and (weekday = 5) then Inc(fridays)
      end;
  Writeln(fridays)
end.
