type
  Base = object
    n: Integer;
    constructor Init(start: Integer);
    function Name: Char; virtual;
  end;
  Derived = object(Base)
    extra: Integer;
    function Name: Char; virtual;
  end;

constructor Base.Init(start: Integer);
begin n := start end;

function Base.Name: Char;
begin Name := 'B' end;

function Derived.Name: Char;
begin Name := 'D' end;

var
  b: Base;
  d: Derived;
  p: ^Base;
begin
  b.Init(1); d.Init(2);
  b := d; d.n := 3;
  p := @b; Write(p^.Name, p^.n);
  p := @d; Writeln(p^.Name, p^.n)
end.
--- dialect
tp7
--- output
B2D3
