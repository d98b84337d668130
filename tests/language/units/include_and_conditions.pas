{$I square}
begin
  {$IFDEF HasSquare} Writeln(Square(7)); {$ELSE} not even Pascal {$ENDIF}
  {$IFOPT R-} Writeln('no range checks'); {$ENDIF}
  {$IFDEF VER70} Writeln('Turbo'); {$ENDIF}
  {$IFDEF FPC} Writeln('Free') {$ENDIF}
end.
--- output in tp7
49
no range checks
Turbo
--- output in fpc
49
no range checks
Free
