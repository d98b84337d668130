uses Classes;
var names: TStringList;
begin
end.
--- compile error
2:12
does not run TStringList
classes
--- no second opinion
It has classes.
