"""Sorts as people write them, and a way to break them."""

import re

from tornei.program import load_text

_FRAME = """type List = array[0..200] of Integer;
var a, b: List; n, i, j, k, t, x: Integer; done: Boolean;
procedure Swap(var p, q: Integer); begin t := p; p := q; q := t end;
{routines}
begin Readln(n); for i := 1 to n do Readln(a[i]);
{body};
for i := 1 to n do Writeln(a[i]) end."""

SORTS = {
    "plain bubble": """repeat done := True;
      for i := 1 to n - 1 do
        if a[i] > a[i + 1] then begin Swap(a[i], a[i + 1]); done := False end
      until done""",
    "exchange": """for i := 1 to n - 1 do for j := i + 1 to n do
      if a[j] < a[i] then Swap(a[i], a[j])""",
    "gnome": """i := 2; while i <= n do
      if (i = 1) or (a[i - 1] <= a[i]) then Inc(i) else begin Swap(a[i], a[i - 1]); Dec(i) end""",
    "sentinel insertion": """for i := 2 to n do begin a[0] := a[i]; j := i - 1;
      while a[0] < a[j] do begin a[j + 1] := a[j]; j := j - 1 end; a[j + 1] := a[0] end""",
    "least sentinel": """a[0] := -32768; for i := 2 to n do begin x := a[i]; j := i;
      while a[j - 1] > x do begin a[j] := a[j - 1]; Dec(j) end; a[j] := x end""",
    "binary insertion": """for i := 2 to n do begin x := a[i]; j := 1; k := i;
      while j < k do if x < a[(j + k) shr 1] then k := (j + k) shr 1 else j := (j + k) div 2 + 1;
      for k := i downto j + 1 do a[k] := a[k - 1]; a[j] := x end""",
    "shell": """k := n div 2; while k > 0 do begin
      for i := k + 1 to n do begin x := a[i]; j := i;
        while j > k do begin if not (a[j - k] > x) then Break; a[j] := a[j - k]; j := j - k end;
        a[j] := x end;
      k := k div 2 end""",
    "hoare": """procedure Q(l, r: Integer); var i, j, p: Integer;
      begin i := l; j := r; p := a[(l + r) div 2];
        repeat while a[i] < p do Inc(i); while p < a[j] do Dec(j);
          if i <= j then begin Swap(a[i], a[j]); Inc(i); Dec(j) end
        until i > j;
        if l < j then Q(l, j); if i < r then Q(i, r) end;
      | Q(1, n)""",
    "merge": """procedure M(l, r: Integer); var h, i, j, k: Integer;
        function Left: Boolean;
        begin if i > h then Left := False else Left := (j > r) or (b[i] <= b[j]) end;
      begin if l >= r then Exit; h := (l + r) div 2; M(l, h); M(h + 1, r);
        for k := l to r do b[k] := a[k];
        i := l; j := h + 1;
        for k := l to r do
          if Left then begin a[k] := b[i]; Inc(i) end else begin a[k] := b[j]; Inc(j) end end;
      | M(1, n)""",
    "selection by value": """function Least(c: List; from: Integer): Integer; var m: Integer;
      begin Least := from; m := from;
        while m < n do begin Inc(m);
          if c[m] < c[from] then begin c[from] := c[m]; Least := m end end end;
      | for i := 1 to n - 1 do Swap(a[i], a[Least(a, i)])""",
    "records": """type Pair = record low, high: Integer end; var p, q: Pair;
      | for i := n downto 2 do for j := 2 to i do with q do begin
        p.low := a[j - 1]; p.high := a[j]; q := p;
        if low <> high then if high < low then begin a[j - 1] := high; a[j] := low end end""",
}
_SLIPS = {
    "<": ("<=", ">", "<>"),
    "<=": ("<", ">=", "="),
    ">": (">=", "<"),
    ">=": (">",),
    "<>": ("=", "<"),
    "+": ("-",),
    "-": ("+",),
    "1": ("0", "2"),
    "2": ("1", "3"),
    "i": ("j",),
    "j": ("i",),
    "n": ("(n - 1)", "3"),
    "or": ("and",),
    "True": ("False",),
    "False": ("True",),
}


def program_of(text):
    routines, _, body = text.rpartition("|")
    return load_text(_FRAME.format(routines=routines, body=body))


def mutants(text):
    """Give the text with each slip of one token. Some of them do not compile."""
    for token in re.finditer(r"<=|>=|<>|\w+|\S", text):
        for slip in _SLIPS.get(token[0], ()):
            yield text[: token.start()] + slip + text[token.end() :]
