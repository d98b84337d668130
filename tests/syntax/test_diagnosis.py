"""In each source, ▸ stands before the place that the error must name."""

import pytest
from syntax.parsing import parse, refusal

from tornei import syntax
from tornei.syntax.source import CompileError, Unsupported, read_source


def marked_refusal(text):
    error = refusal(text.replace("▸", ""))
    assert error.span.start == text.index("▸"), str(error)
    return error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("begin x := ▸; end.", "expected an expression, but found `;`"),
        ("var x: ▸; begin end.", "expected a type, but found `;`"),
        ("begin ▸] end.", "expected a statement, `;` or `end`, but found `]`"),
        ("begin if a ▸b := 1 end.", "expected `then`, but found `b`"),
        ("begin for i := 1 ▸do end.", "expected `downto` or `to`, but found `do`"),
        ("const a = 1;▸\n\n", "expected a declaration or `begin`, but the file ends here"),
        ("begin if a then b; ▸else c end.", "a `;` before `else`"),
        ("begin repeat if a then begin end; ▸else until b end.", "a `;` before `else`"),
        ("begin if a then b; c ▸else d end.", "put `begin` and `end` around them"),
        ("begin if a then begin b; ▸else c end.", "the `begin` at 1:17 has no `end`"),
        ("begin x ▸= 1 end.", "expected `:=`, which assigns"),
        ("begin if a >▸< b then end.", "write `<>`"),
        ("begin for i ▸= 1 to 2 do end.", "expected `:=`, which assigns"),
        ("begin if x ▸:= 1 then end.", "expected `=`, which compares"),
        ("const n ▸:= 1;", "a declaration takes a plain `=`"),
        ("const m = 1; n ▸:= 1; begin end.", "a declaration takes a plain `=`"),
        ("begin if x =▸= 1 then end.", "a single `=` compares"),
        ("begin if x =▸> 1 then end.", "write `>=`"),
        ("begin x : ▸= 1 end.", "`:=` is written without a space"),
        ("var ▸end: Integer;", "`end` is a reserved word"),
        ("var a, ▸To: Integer;", "`To` is a reserved word"),
        ("var a: Real; ▸type: Char;", "`type` is a reserved word"),
        ("var a: Real; ▸file: Text;", "`file` is a reserved word"),
        ("program ▸array;", "`array` is a reserved word"),
        ("begin a := 1\n▸b := 2 end.", "expected `;` after `1` on line 1"),
        ("begin f(1) ▸f(2) end.", "expected `;` after `)`"),
        ("program p\n▸var x: t;", "expected `;` after `p`"),
        ("begin x := 2▸y end.", "an operator is missing after `2`"),
        ("begin w('a' ▸b) end.", "an operator or a `,` is missing"),
        ("begin x := (1 + (2)▸; end.", "the `(` at 1:12 is open"),
        ("begin w('l'▸acqua') end.", "written twice"),
        ("begin w(▸'abc);\nend.", "this string is not closed"),
        ("begin ▸{ abc\nend.", "needs a `}`"),
        ("begin ▸(* abc }\nend.", "needs a `*)`"),
        ('begin w(▸"a") end.', "plain single quotes"),
        ("begin w(▸‘a’) end.", "plain single quotes"),
        ("begin if a ▸!= b", "write `<>`"),
        ("var citt▸à: t;", "a name cannot hold `à`"),
        ("begin ▸asm nop", "this `asm` has no `end`"),
        ("begin ▸var x: t; end.", "declarations go before"),
        ("var ▸begin end.", "this `var` declares nothing"),
        ("var x: t; ▸uses crt;", "goes before every declaration"),
        ("var x: t;\nx ▸:= 1", "a `begin` is missing"),
        ("var x: t;\n▸for x", "statements go after a `begin`"),
        ("procedure p(a: array▸[1..2] of t);", "only the name of a type"),
        ("function f: ▸set of t;", "only the name of a type"),
        ("begin end▸;", "the last `end` takes a full stop"),
        ("begin end▸", "the last `end` takes a full stop"),
        ("begin if a then b; end▸; c end.", "an `end` too many"),
        ("begin repeat a; ▸end.", "the `repeat` at 1:7 has no `until`"),
        ("begin repeat begin a ▸until b end.", "the `begin` at 1:14 has no `end`"),
        ("type t = record a: b; ▸var c: t;", "the `record` at 1:10 has no `end`"),
        ("procedure p; begin a; ▸procedure q;", "the `begin` at 1:14 has no `end`"),
        ("procedure p;\nbegin\n  a;\n▸var x: t;", "the `begin` at 2:1 has no `end`"),
        ("begin a;▸", "the `begin` at 1:1 has no `end`"),
        ("begin x := ▸" + "9" * 5000 + " end.", "more than 255 digits"),
    ],
    ids=lambda value: value[:40],
)
def test_mistakes(text, message):
    error = marked_refusal(text)
    assert message in error.message
    assert not isinstance(error, Unsupported)


def test_indentation_shows_which_begin_lacks_its_end():
    error = marked_refusal(
        "begin\n"
        "  if a then begin\n"
        "  end;\n"
        "  while a do begin\n"
        "    if b then begin\n"
        "      c;\n"
        "  end;\n"
        "  case d of\n"
        "  end\n"
        "end▸."
    )
    assert error.message == (
        "the `begin` at 5:15 has no `end`: the `end` on line 7 lines up with an outer block"
    )
    assert str(error).endswith("        if b then begin\n                  ^")


def test_a_routine_without_its_end_swallows_the_main_program():
    error = marked_refusal("procedure p;\nbegin\n  a;\n\nbegin\n  p\nend▸.")
    assert "the `begin` at 2:1" in error.message
    assert error.note[1].line == 2


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("type T = ▸class end;", "classes"),
        ("type T = ▸class(TObject) private x: t; end;", "classes"),
        ("type T = ▸class(Exception);", "classes"),
        ("type T = ▸class\n x: t; end;", "classes"),
        ("begin if a ▸is b then end.", "classes"),
        ("type T = ▸interface end;", "interfaces"),
        ("type ▸generic L<T> = record end;", "generics"),
        ("type L▸<T> = record end;", "generics"),
        ("var x: ▸specialize L<t>;", "generics"),
        ("var x: L▸<t>;", "generics"),
        ("▸operator + (a, b: t): t;", "operators"),
        ("var x: t; ▸operator + (a, b: t): t;", "operators"),
        ("type t = b; ▸operator := (a: b): t;", "operators"),
        ("type T = object ▸property X: t read Y; end;", "properties"),
        ("type T = record x: t; ▸procedure p; end;", "methods in a record"),
        ("type T = procedure ▸of object;", "method pointers"),
        ("procedure p(a: array of ▸const);", "array of const"),
        ("▸library l;", "libraries"),
    ],
)
def test_what_is_not_run_is_named(text, feature):
    error = marked_refusal(text)
    assert isinstance(error, Unsupported)
    assert feature in error.message


@pytest.mark.parametrize(
    "text", ["begin try ▸= 1 end.", "begin x := class ▸y end.", "begin if a = class ▸b end."]
)
def test_a_mistake_near_such_a_word_is_still_a_mistake(text):
    assert not isinstance(marked_refusal(text), Unsupported)


@pytest.mark.parametrize(
    ("name", "place", "repair"),
    [
        ("minmax.pas", (3, 66), "an operator such as `<` is missing"),
        ("stnd.pas", (7, 263), "closes the `begin` at 3:32"),
    ],
)
def test_the_published_listings(listings, name, place, repair):
    with pytest.raises(CompileError) as caught:
        syntax.parse(read_source(listings / name), syntax.Lexicon(), find_include=None)
    assert (caught.value.line, caught.value.column) == place
    assert repair in caught.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("procedure p; external ▸]; begin x := (1 end.", "but found `]`"),
        ("unit u; interface type t = ▸class(parent", "does not run classes"),
    ],
)
def test_a_bracket_without_its_partner(text, message):
    assert message in marked_refusal(text).message


def test_a_unit_is_parsed_without_a_heading_that_has_no_name():
    unit = parse("unit u; interface type t = class end; procedure; implementation end.")
    assert [left_out.reason[:8] for left_out in unit.interface] == ["tornei d", "expected"]
