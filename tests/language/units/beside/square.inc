function Square(n: Integer): Integer;
begin Square := n * n end;
{$DEFINE HasSquare}
