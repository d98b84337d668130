{$mode iso}
program fault(output);
label 1;
procedure p; begin goto 1 end;
begin repeat p; 1: until true end.
--- dialect
iso
--- compile error
3
outermost statements
--- no second opinion
Free Pascal allows it.
