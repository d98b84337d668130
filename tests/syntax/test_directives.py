import pytest
from syntax.parsing import parse, refusal, shown, statements

from tornei.syntax.source import Unsupported


def switches(text, files=None):
    module = parse(f"begin {text} end.", files=files)
    return [dict(module.switches.at(statement.span)) for statement in module.block.body]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{$IFDEF Ver70} a {$ELSE} b {$ENDIF}", "[a]"),
        ("{$ifndef ver70 remark} a {$else remark} b {$endif remark}", "[b]"),
        ("(*$DEFINE x*) {$IFDEF X} a; {$ENDIF} {$UNDEF X} {$IFDEF X} b {$ENDIF}", "[a]"),
        ("{$IFDEF no} {$IFDEF ver70} a {$ELSE} b {$ENDIF} {$ELSE} c {$ENDIF}", "[c]"),
        ("{$IFDEF no} {$DEFINE x} {$I missing} {$ENDIF} {$IFDEF x} a {$ENDIF}", "[]"),
        ("{$IFDEF no} it's ¡not! Pascal\n '{$ENDIF}' (* {$ENDIF} *) {$ENDIF} a", "[a]"),
        ("{$IFOPT I+} a; {$ENDIF} {$IFOPT R+} b; {$ENDIF} {$R+} {$IFOPT R+} c {$ENDIF}", "[a c]"),
        ("{$IF DEFINED(ver70) and not DEFINED(no)} a {$IFEND}", "[a]"),
        ("{$IF 1 > 2} a {$ELSEIF True} b {$ELSEIF True} c {$ELSE} d {$ENDIF}", "[b]"),
        ("{$IFDEF no} {$IF nonsense !} {$ENDIF} {$ENDIF} a", "[a]"),
        ("{$M 16384,0,655360} {$R *.res} {$APPTYPE CONSOLE} {$} { $IFDEF no} a", "[a]"),
    ],
)
def test_conditional_compilation(text, expected):
    assert shown(statements(text, defines={"ver70"})) == expected


def test_switches_hold_from_where_they_are_set():
    assert switches("a; {$R+,q- remark} b; {$RANGECHECKS OFF} {$I-} c") == [
        {},
        {"R": True, "Q": False},
        {"R": False, "Q": False, "I": False},
    ]


@pytest.mark.parametrize("directive", ["A-", "A1", "PACKRECORDS 1", "ALIGN OFF"])
def test_ways_to_pack_records(directive):
    assert switches(f"{{${directive}}} a") == [{"A": False, "A bytes": 1}]


def test_switches_can_be_pushed():
    assert switches("{$PUSH} {$R+} a; {$POP} b") == [{"R": True}, {}]


def test_switches_pass_into_an_included_file_and_out_of_it():
    files = {"x.inc": "a; {$Q+}"}
    assert switches("{$I x.inc} b; {$R+} {$INCLUDE 'x.inc'}", files) == [
        {},
        {"Q": True},
        {"Q": True, "R": True},
    ]


def test_an_error_in_an_included_file_names_that_file():
    error = refusal("begin {$I x.inc} end.", files={"x.inc": "\n a := ;"})
    assert str(error.span) == "x.inc:2:7"


def test_a_file_that_includes_itself_is_refused():
    error = refusal("{$I a}", files={"a": "{$I b}", "b": "{$I a}"})
    assert "includes itself" in error.message


def test_includes_cannot_multiply_without_limit():
    files = {str(level): f"{{$I {level + 1}}}" * 10 for level in range(9)} | {"9": ""}
    assert "too much is included" in refusal("{$I 0}", files=files).message


def test_comments_nest_only_in_the_modes_of_free_pascal():
    assert parse("{$MODE ObjFPC} { a { b } c } (* (* *) *) begin end.").mode == "objfpc"
    assert parse("{$mode delphi} { a { b } begin end.").mode == "delphi"
    assert "each one inside" in refusal("{$mode fpc} { a { b } begin end.").message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{$IFDEF no} begin end.", "has no {$ENDIF}"),
        ("{$ELSE}", "has no {$IFDEF}"),
        ("{$IF (1}", "in this condition, expected"),
        ("{$I}", "needs a file name"),
        ("{$ERROR needs DOS}", "needs DOS"),
    ],
)
def test_faulty_directives(text, message):
    assert message in refusal(text).message


@pytest.mark.parametrize("text", ["mode iso", "DEFINE a := b", "IF SizeOf(Word) = 2", "I %DATE%"])
def test_unsupported_directives(text):
    assert isinstance(refusal(f"{{${text}}} begin end."), Unsupported)


def test_a_long_switch_may_end_a_list():
    assert switches("{$Q+,RangeChecks On} a") == [{"Q": True, "R": True}]


def test_a_mode_chooses_the_strings_and_defines_its_name():
    assert switches("{$H+} {$mode objfpc} a; {$H+} b") == [{"H": False}, {"H": True}]
    text = "{$mode delphi} {$IFDEF FPC_DELPHI} a; {$ENDIF} {$IFOPT H+} b {$ENDIF}"
    assert shown(statements(text)) == "[a b]"


@pytest.mark.parametrize(("compiler", "expected"), [("ver70", "[a]"), ("fpc", "[]")])
def test_each_compiler_has_its_own_switches_on(compiler, expected):
    assert shown(statements("{$IFOPT D+} a {$ENDIF}", defines={compiler})) == expected


def test_strings_from_zero_are_refused():
    assert isinstance(refusal("{$ZEROBASEDSTRINGS ON} begin end."), Unsupported)


def test_an_include_needs_no_space_before_a_name_with_a_suffix():
    text = "{$Ipart.inc} {$IMAGEBASE $400000} {$INCLUDEPATH a.b}"
    assert shown(statements(text, files={"part.inc": "a"})) == "[a]"
