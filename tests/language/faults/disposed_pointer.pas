var p, q: ^Integer;
begin
  New(p);
  q := p;
  Dispose(p);
  q^ := 1
end.
--- exit code
204
--- run-time error
disposed
--- no second opinion
The original does not define it.
