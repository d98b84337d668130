"""Each kind of parameter: a translation agrees, a port by hand agrees, and a slip in it differs."""

import io
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import pytest

import tornei
from tornei.errors import TorneiError
from tornei.subjects.python.importing import module_at
from tornei.translate import translate

UNIT = """unit Kinds;
interface
type
  Formula = function(X: Real): Real;
  Order = function(A, B: Integer): Boolean;
  Visit = procedure(N: Integer);
  Change = procedure(var N: Integer);
  PNode = ^Node;
  Node = record Value: Integer; Next: PNode end;
  PLink = ^Link;
  Link = record Value: Integer; Prev, Next: PLink end;
  PTree = ^Tree;
  Tree = record Key: Integer; Left, Right: PTree end;
  PPoint = ^Point;
  Point = record X, Y: Integer end;
  Kind = (Circle, Box);
  Shape = record case K: Kind of Circle: (R: Integer); Box: (W, H: Integer) end;
  Halves = record case Boolean of True: (Whole: Word); False: (Lo, Hi: Byte) end;
  Numbers = array[0..0] of Integer;
  PNumbers = ^Numbers;
  Buffer = array[0..1999] of Byte;
  PBuffer = ^Buffer;
  Points = file of Point;
  Chooser = record Less: Order; Kept: Integer end;
  Pile = record Top: PNode end;
  Queue = record Front, Rear: PNode end;
  Reader = record From: PBuffer; At: 0..99 end;
implementation
function Cube(X: Real): Real; begin Cube := X * X * X end;
function Rise(F: Formula; X: Real): Real; begin Rise := F(X + 1) - F(X) end;
function At(P: Pointer; X: Real): Real; var F: Formula; begin @F := P; At := F(X) end;
function Calls(F: Formula; N: Byte): Byte;
var I: Byte; X: Real; begin for I := 1 to N do X := F(0); Calls := N end;
function Best(Less: Order; A, B: Integer): Integer;
begin if Less(A, B) then Best := B else Best := A end;
procedure Each(V: Visit; N: Byte); var I: Byte; begin for I := 1 to N mod 4 do V(I) end;
function Changed(C: Change; N: Integer): Integer; begin C(N); Changed := N end;
function Count(P: PNode): Integer;
begin if P = nil then Count := 0 else Count := 1 + Count(P^.Next) end;
procedure Push(var P: PNode; V: Integer);
var Q: PNode; begin New(Q); Q^.Value := V; Q^.Next := P; P := Q end;
procedure Drop(var P: PNode);
var Q: PNode; begin if P <> nil then begin Q := P; P := P^.Next; Dispose(Q) end end;
procedure Join(var Q: Queue; V: Integer);
var N: PNode;
begin
  N := nil; Push(N, V);
  if Q.Front = nil then Q.Front := N else Q.Rear^.Next := N;
  Q.Rear := N
end;
function Cleared(P: PNode): PNode;
begin if P = nil then Cleared := nil else begin P^.Value := 0; Cleared := P end end;
function Longer(A, B: PNode): Boolean; begin Longer := Count(A) > Count(B) end;
function Neither(A, B: PPoint): Boolean; begin Neither := (A = nil) and (B = nil) end;
procedure Offer(var C: Chooser; N: Integer); begin if C.Less(C.Kept, N) then C.Kept := N end;
function Depth(P: Pile): Integer; begin Depth := Count(P.Top) end;
function Peek(R: Reader): Byte; begin Peek := R.From^[R.At] end;
procedure Unlink(P: PLink);
begin
  if (P = nil) or (P^.Next = nil) then Exit;
  P^.Next := P^.Next^.Next;
  if P^.Next <> nil then P^.Next^.Prev := P
end;
function Least(T: PTree): Integer; begin while T^.Left <> nil do T := T^.Left; Least := T^.Key end;
procedure Mirror(P: PPoint); begin if P <> nil then P^.X := P^.Y end;
function Width(S: Shape): Integer; begin if S.K = Circle then Width := S.R else Width := S.H end;
procedure Square(var S: Shape); begin if S.K = Box then S.H := S.W end;
function High8(H: Halves): Byte; begin High8 := H.Hi end;
function Last(var A; Count: Integer): Integer; begin Last := Numbers(A)[Count] end;
procedure Clear(var A; Size: Word); begin FillChar(A, Size, 0) end;
procedure Flip(var A); var W: Word absolute A; begin W := Swap(W) end;
procedure Zero(P: PNumbers; N: Byte); var I: Integer; begin for I := 0 to N - 1 do P^[I] := 0 end;
function Len(S: PChar): Word; var N: Word; begin N := 0; while S[N] <> #0 do Inc(N); Len := N end;
function Sixteenth(const A: array of Byte): Byte; begin Sixteenth := A[15] end;
procedure Save(var F: Text; N: Shortint); begin Writeln(F, 'n=', N) end;
function Lines(var F: Text): Integer;
var N: Integer; begin N := 0; while not Eof(F) do begin Readln(F); Inc(N) end; Lines := N end;
procedure Store(var F: Points; P: Point); begin Seek(F, FileSize(F)); Write(F, P) end;
end.
"""


@dataclass
class Node:
    value: int
    next: "Node | None"


@dataclass
class Shape:
    k: int
    r: int = 0
    w: int = 0
    h: int = 0


def each(v, n, first=1):
    for i in range(first, n % 4 + 1):
        v(i)


def count(p: Node | None):
    return 0 if p is None else 1 + count(p.next)


def unlink(p, mends_prev=True):
    if p and p.next:
        p.next = p.next.next
        if p.next and mends_prev:
            p.next.prev = p


def join(q, v, end="rear"):
    node = Node(v, None)
    if q.front is None:
        q.front = node
    else:
        q[end].next = node
    q.rear = node


def cleared(p, value=0):
    if p is None:
        return None
    p.value = value
    return p


def offer(c, n):
    if c.less(c.kept, n):
        c.kept = n


def least(t):
    return least(t.left) if t.left else t.key


def mirror(p):
    if p:
        p.x = p.y


def square(s: Shape):
    s.h = s.w


def clear(a: bytearray, size, kept=0):
    a[kept:size] = bytes(max(size - kept, 0))


def save(f: io.TextIOBase, n):
    print(f"n={n}", file=f)


RIGHT_AND_WRONG = {
    "Rise": (lambda f, x: f(x + 1) - f(x), lambda f, x: f(x) - f(x - 1)),
    "At": (lambda f, x: f(x), lambda f, x: f(-x)),
    "Best": (lambda less, a, b: b if less(a, b) else a, lambda less, a, b: max(a, b)),
    "Each": (each, lambda v, n: each(v, n, 2)),
    "Changed": (lambda c, n: c(n), lambda c, n: n),
    "Count": (count, lambda p: min(count(p), 20)),
    "Depth": (lambda p: count(p.top), lambda p: min(count(p.top), 2)),
    "Join": (join, lambda q, v: join(q, v, "front")),
    "Cleared": (cleared, lambda p: cleared(p, 1)),
    "Longer": (lambda a, b: count(a) > count(b), lambda a, b: bool(a and not b)),
    "Neither": (lambda a, b: not (a or b), lambda a, b: False),
    "Offer": (offer, lambda c, n: setattr(c, "kept", max(c.kept, n))),
    "Peek": (lambda r: r["from"][r.at], lambda r: r["from"][r.at + 1]),
    "Push": (lambda p, v: Node(v, p), lambda p, v: Node(v, p and p.next)),
    "Drop": (lambda p: p and p.next, lambda p: p),
    "Unlink": (unlink, lambda p: unlink(p, False)),
    "Least": (least, lambda t: (t.left or t).key),
    "Mirror": (mirror, lambda p: setattr(p, "x", p.y)),
    "Width": (lambda s: s.h if s.k else s.r, lambda s: s.w),
    "Square": (square, lambda s: None),
    "High8": (lambda h: h.whole >> 8, lambda h: h.lo),
    "Last": (lambda a, count: a[count], lambda a, count: a[count - 1]),
    "Clear": (clear, lambda a, size: [*a[:1], *[0] * (size - 1)]),
    "Flip": (lambda a: a >> 8 | a % 256 << 8, lambda a: a >> 8),
    "Zero": (lambda p, n: [0] * n, lambda p, n: None),
    "Len": (len, lambda s: len(s.strip())),
    "Sixteenth": (lambda a: a[15], lambda a: a[-1]),
    "Save": (save, lambda f, n: save(f, abs(n))),
    "Lines": (lambda f: len(f.readlines()), lambda f: len(f.read().split())),
    "Store": (lambda f, p: f.append(p), lambda f, p: f.insert(0, p)),
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("kinds") / "kinds.pas"
    path.write_text(UNIT)
    return path


@pytest.fixture(scope="module")
def unit(source):
    return tornei.load(source)


@pytest.fixture(scope="module")
def translation(unit, source):
    path = source.with_name("kinds_port.py")
    path.write_text(translate(unit.tree).text)
    return module_at(path)


@pytest.mark.parametrize("name", RIGHT_AND_WRONG)
def test_a_wrong_port_differs_and_right_ones_agree_on_that_shape(unit, translation, name):
    routine, (right, wrong) = unit.routine(name), RIGHT_AND_WRONG[name]
    found = tornei.verify(routine, wrong, samples=40)
    assert found.verdict == "differs"
    assert tornei.verify(routine, wrong, found.difference.spelled).verdict == "differs"
    for port in (right, translation):
        assert tornei.verify(routine, port, found.shape, samples=20).verdict != "differs"


def test_linked_lists_are_proved_and_what_is_only_sampled_is_not(unit):
    found = tornei.verify(unit.routine("Push"), RIGHT_AND_WRONG["Push"][0], samples=10)
    assert (found.verdict, found.sizes) == ("proved", [0, 1, 2, 3, 4, 5])
    for name, given in [("Best", None), ("Least", "T=?*2"), ("Width", None)]:
        found = tornei.verify(unit.routine(name), RIGHT_AND_WRONG[name][0], given, samples=10)
        assert found.verdict == "tested"


def test_the_input_may_name_a_routine(unit):
    rise = unit.routine("Rise")
    found = tornei.verify(rise, lambda f, x: 3 * x * x + 3 * x + 1, "F=Cube X=?-9..9", samples=20)
    assert found.verdict == "tested"
    assert tornei.verify(rise, lambda f, x: f(x), "F=Cube X=2").left == "19.0"
    with pytest.raises(TorneiError, match=r"Count for F, a function\(Real\): Real"):
        tornei.verify(rise, lambda f, x: 0, "F=Count")


def test_a_call_of_a_generated_function_costs_steps_on_both_sides(unit):
    def counted(f, n):
        for _ in range(n):
            f(0)
        return n

    found = tornei.verify(unit.routine("Calls"), counted, "F=fn.one N=1")
    for subject in found.specifications[0].subjects:
        runner = subject.runner(found.specifications[0].plan)
        assert runner.run_within([], 40).endless and runner.run_within([], 400).has_ended


def test_as_names_the_type_behind_an_untyped_parameter(unit):
    def clear_words(a, size):
        return [0, a[1] & 0xFF00]

    options = {"as_": {"A": "array[1..2] of Word"}, "samples": 100}
    assert (
        tornei.verify(unit.routine("Clear"), clear_words, "Size=3", **options).verdict == "tested"
    )
    found = tornei.verify(unit.routine("Clear"), clear_words, "Size=4", **options)
    assert '--as "A=array[1..2] of Word"' in found.difference.command


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"Size": "Word"}, "--as names Size, which is no untyped parameter"),
        ({"A": "Wrod"}, "--as has Wrod, which is no type of .*kinds.pas"),
        ({"A": "Node"}, "whose bytes would mean nothing to a port"),
    ],
)
def test_a_slip_in_as_is_named(unit, named, message):
    with pytest.raises(TorneiError, match=message):
        tornei.verify(unit.routine("Clear"), clear, as_=named)


def test_an_open_array_gets_the_length_that_is_needed(unit):
    assert tornei.verify(unit.routine("Sixteenth"), lambda a: a[15], samples=10).sizes == [16]


SETS = """unit Sets; interface type Chars = set of 'a'..'c'; var Kept: Chars;
function Has(S: Chars; C: Char): Boolean; function Keeps(C: Char): Boolean; implementation
function Has; begin Has := C in S end; function Keeps; begin Keeps := C in Kept end; end."""
SET_PORTS = """kept = set()
def among(c, s): return %s
def has(s, c): return among(c[0], s)
def keeps(c): return among(c[0], kept)"""


@pytest.mark.parametrize(
    ("test", "verdict"), [("c in s", "proved"), ("c in [*s]", "tested")], ids=["in", "listed"]
)
def test_a_set_is_followed_into_the_functions_that_get_it(tmp_path, test, verdict):
    (tmp_path / "port.py").write_text(SET_PORTS % test)
    rows = tornei.verify(tornei.load_text(SETS), tmp_path / "port.py", "C=?'a'..'d'").rows
    assert [row.verdict for row in rows.values()] == [verdict] * 2


def routine_of(declarations, name):
    return tornei.load_text(f"unit U; interface implementation {declarations} end.").routine(name)


def test_a_list_too_long_to_compare_is_no_difference():
    chain = """type P = ^N; N = record Next: P end; function Chain(K: Byte): P; var A, B: P;
        begin A := nil; for K := K downto 1 do begin New(B); B^.Next := A; A := B end;
        Chain := A end;"""
    port = lambda k: reduce(lambda rest, _: {"next": rest}, range(k), None)  # noqa: E731
    found = tornei.verify(routine_of(chain, "Chain"), port, "K=?99..104", samples=10)
    assert found.verdict == "tested" and "more than 100 records" in found.reason


def test_rows_of_one_length_prove_nothing():
    rows = "type T = array of array of Byte; function W(M: T): Byte; begin W := Length(M[0]) end;"
    found = tornei.verify(routine_of("{$mode objfpc}" + rows, "W"), lambda m: len(m[-1]), samples=5)
    assert "always has 5 elements" in found.reason


def test_pointers_that_are_never_equal_prove_nothing():
    same = (
        "type P = ^Byte; function Same(A, B: P): Boolean; begin Same := (A <> nil) and (A = B) end;"
    )
    found = tornei.verify(routine_of(same, "Same"), lambda a, b: False, samples=5)
    assert found.reason == "A and B never point to the same variable"


def test_a_pointer_to_a_string_is_that_string():
    size = "type P = ^string; function Size(S: P): Byte; begin Size := Length(S^) end;"
    assert tornei.verify(routine_of(size, "Size"), len, samples=5).verdict == "tested"


def test_a_name_of_a_file_is_not_made_up_and_the_file_is_a_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keep = """procedure Keep(Name: string; N: Byte); var F: Text;
        begin Assign(F, Name); Rewrite(F); Write(F, N); Close(F) end;"""

    def port(name, n):
        Path(name).write_text(str(n % 3))

    found = tornei.verify(routine_of(keep, "Keep"), port, samples=20)
    assert found.difference.spelled == "Name=FILE.DAT N=3" and not [*tmp_path.iterdir()]


def test_python_can_pass_a_linked_list_to_pascal(unit):
    assert unit.routine("Push")(Node(2, None), 1) == {
        "value": 1,
        "next": {"value": 2, "next": None},
    }
