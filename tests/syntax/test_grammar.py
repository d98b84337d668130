import logging

import lark
import pytest
from syntax.parsing import declarations, expression, parse, shown, statements

from tornei.syntax import parse_declarations, parser


def test_the_only_conflict_is_the_dangling_else(caplog):
    with caplog.at_level(logging.DEBUG, logger="lark"):
        lark.Lark(parser.GRAMMAR.read_text(encoding="utf-8"), debug=True, **parser.OPTIONS)
    conflicts = {message for message in caplog.messages if "conflict" in message}
    assert conflicts == {"Shift/Reduce conflict for terminal ELSE: (resolving as shift)"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b * c - d", "(a + (b * c) - d)"),
        ("a - (b - c)", "(a - (b - c))"),
        ("a < b and c", "(a < (b and c))"),
        ("a = b = c", "((a = b) = c)"),
        ("not a in b", "((not a) in b)"),
        ("-a shr 1", "((- a) shr 1)"),
        ("a * - - b", "(a * (- (- b)))"),
        ("-2 ** 2 * 3", "((- (2 ** 2)) * 3)"),
        ("a << 1 >> 2", "(a shl 1 shr 2)"),
        ("A DIV B Xor C", "((A div B) xor C)"),
        ("modulo+elsewhere", "(modulo + elsewhere)"),
        ("1div 2", "(1 div 2)"),
        ("$1f + %101 + &17 + 007", "(31 + 5 + 15 + 7)"),
        ("1. + 1e5 + 1.5E-3 + 2.e1", "(1. + 1e5 + 1.5E-3 + 2.e1)"),
        ("[1..5, 7]", "SetLiteral([Range(1 5) 7])"),
        ("a(.1.)", "Subscript(a [1])"),
        ("''", "['']"),
        ("'it''s {no} //comment'", '["it\'s {no} //comment"]'),
        ("'a'#65#$42^M^j'z'", "['a', 65, 66, 13, 10, 'z']"),
        ("^G^[", "[7, 27]"),
        ("p^ = ^A", "(Dereference(p) = [1])"),
        ("'abc'[i]", "Subscript(['abc'] [i])"),
        ("@p^.a[1, 2]", "(@ Subscript(Selection(Dereference(p) a) [1 2]))"),
        ("string(s)", "Call(string [s])"),
        ("SizeOf(string)", "Call(SizeOf [string])"),
        ("Mem[$B800:0]", "Subscript(Mem [Formatted(47104 0)])"),
        ("inherited Area(2)", "Call(Inherited(Area) [2])"),
    ],
)
def test_expressions(text, expected):
    assert shown(expression(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("; a;; begin b; begin end end;", "[a b]"),
        ("if a then if b then c else d", "[If([Branch(a [If([Branch(b [c])] [d])])])]"),
        ("if a then b else if c then else e", "[If([Branch(a [b]) Branch(c)] [e])]"),
        ("case x of 1, 3..4: a; else b; c end", "[Case(x [Arm([1 Range(3 4)] [a])] [b c])]"),
        ("case x of 1: a otherwise b end", "[Case(x [Arm([1] [a])] [b])]"),
        ("case x of ^A: ;; ^B: b end", "[Case(x [Arm([[1]]) Arm([[2]] [b])])]"),
        (
            "case x of 1: if a then b; else c end",
            "[Case(x [Arm([1] [If([Branch(a [b])])])] [c])]",
        ),
        ("for i := 9 downto 1 do a", "[For(i 9 1 True [a])]"),
        ("for r.i := 1 to 9 do", "[For(Selection(r i) 1 9)]"),
        ("for c in s do a", "[ForIn(c s [a])]"),
        ("repeat a; b until c", "[Repeat([a b] c)]"),
        ("with a, b^ do c", "[With([a Dereference(b)] [c])]"),
        ("007: goto 7; done:", "[Label(7) Goto(7) Label(done)]"),
        ("x *= 2; @p := q", "[Assignment(x 2 *) Assignment((@ p) q)]"),
        ("Write(x:5:2, y:1)", "[Call(Write [Formatted(x 5 2) Formatted(y 1)])]"),
        ("asm @end: mov al, 'end' {end} jmp @end; endp end; a", "[MachineCode() a]"),
        ("inline($FA {cli :)} / >x); a", "[MachineCode() a]"),
    ],
)
def test_statements(text, expected):
    assert shown(statements(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("^A", "PointerType(A)"),
        ("type A", "A"),
        ("System.Word", "NamedType(Word System)"),
        ("-n + 1..Ord('z')", "SubrangeType(((- n) + 1) Call(Ord [['z']]))"),
        ("(a, b = 5)", "EnumerationType([[a] [b 5]])"),
        (
            "packed array[^A..^Z, b] of string[9]",
            "ArrayType([SubrangeType([1] [26]) b] StringType(9) True)",
        ),
        ("file of set of b", "FileType(SetType(b))"),
        ("function(var x): b; far", "ProceduralType([ParameterGroup(var [x])] b)"),
        ("record end", "RecordType(FieldList())"),
        (
            "record case k: b of 0: (); 1: (x: c;); end",
            "RecordType(FieldList(VariantPart(k b [Variant([0] FieldList()) "
            "Variant([1] FieldList([FieldGroup([x] c)]))])))",
        ),
        (
            "object(P) procedure m; virtual 5; private x: b end",
            "ObjectType(P [Heading(procedure m virtual) FieldGroup([x] b)])",
        ),
    ],
)
def test_types(text, expected):
    assert shown(declarations(f"type t = {text};")[0].type) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1) + 2", "(1 + 2)"),
        ("(1, (2), (3, 4))", "ArrayConstant([1 2 ArrayConstant([3 4])])"),
        ("((1, 2))", "ArrayConstant([ArrayConstant([1 2])])"),
        ("(x: 1; y: (z: 2);)", "RecordConstant([[x 1] [y RecordConstant([[z 2]])]])"),
    ],
)
def test_initial_values(text, expected):
    assert shown(declarations(f"const c: 0..9 = {text};")[0].value) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("var a: b absolute $40:$17;", "VariableDeclaration([a] b [64 23])"),
        ("procedure p; far; forward;", "Heading(procedure p far+forward)"),
        ("procedure p; external 'x' name 'y'; cdecl;", "Heading(procedure p cdecl+external)"),
        ("function T.f; begin end;", "RoutineDeclaration(Heading(function T f) Block())"),
        (
            "procedure p; assembler; asm end;",
            "RoutineDeclaration(Heading(procedure p assembler) Block([MachineCode()]))",
        ),
        (
            "procedure p(out a: array of b; c: d = 1); forward;",
            "Heading(procedure p [ParameterGroup(out [a] ArrayType(b)) "
            "ParameterGroup(value [c] d 1)] forward)",
        ),
    ],
)
def test_declarations(text, expected):
    assert shown(declarations(text)[0]) == expected


@pytest.mark.parametrize(
    "word",
    [
        *("absolute", "asm", "class", "external", "far", "finalization", "forward", "index"),
        *("initialization", "inline", "library", "name", "operator", "otherwise", "out"),
        *("overload", "private", "property", "public", "raise", "result", "threadvar", "try"),
    ],
)
def test_words_that_are_not_reserved_can_be_names(word):
    module = parse(
        """
        type t = object a: t; W: t end; W = t;
        var a: W; W, b: t;
        procedure W(W: t; var a, W: W); begin W := W; W.a := 1; W[1] := 2 end;
        begin case W of 1: a; W: W := 1 end; if a = W then a := W else W^ := 1 end.
        """.replace("W", word)
    )
    assert module.free_pascal_only is None


def test_a_unit():
    unit = parse(
        """
        unit U; interface uses A, B in 'b.pas'; procedure p; procedure cli; inline($FA);
        implementation uses C; procedure p; begin end;
        initialization first finalization last end.
        """
    )
    assert unit.is_unit
    assert shown([unit.name, unit.uses, unit.private_uses]) == "[U [A B] [C]]"
    assert shown(unit.interface) == "[Heading(procedure p) Heading(procedure cli)]"
    assert [routine.heading.name.text for routine in unit.block.declarations] == ["cli", "p"]
    assert shown([unit.block.body, unit.finalization]) == "[[first] [last]]"


@pytest.mark.parametrize("ending", [".", "...", ".' {", ".\x1a\0\0", " . end.", ". {$ENDIF}", ".)"])
def test_nothing_is_read_after_the_end(ending):
    assert parse(f"program p(input, output); begin end{ending}").name.text == "p"


def test_library_declarations():
    declared = parse_declarations("const n = 1; procedure Close(var f: file); var s: string;")
    assert shown(declared) == (
        "[ConstantDeclaration(n 1) Heading(procedure Close [ParameterGroup(var [f] FileType())]) "
        "VariableDeclaration([s] StringType())]"
    )


def test_brackets_belong_to_the_span_of_what_encloses_them():
    chain = expression("(a < (b)) and ((c + 1) > d)")
    assert chain.span.text == "(a < (b)) and ((c + 1) > d)"
    assert chain.first.span.text == "a < (b)"
    assert chain.links[0].operand.span.text == "(c + 1) > d"


def test_a_statement_spans_its_whole_body():
    (loop,) = statements("\n  while a do\n  begin\n    b\n  end;\n")
    assert (loop.span.line, loop.span.column, loop.span.end_line) == (2, 3, 5)


def test_comments_are_kept_and_directives_are_not():
    module = parse("{ a (* } (* b { *) {$R+} (*) c *) begin // d }\nend.")
    assert [comment.text for comment in module.comments] == [" a (* ", " b { ", ") c ", " d }"]


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("begin // c\nend.", "// c"),
        ("{$mode tp} begin end.", "{$mode tp}"),
        ("begin f(); x += 1 end.", "f()"),
        ("begin x += 1; f() end.", "+="),
        ("begin x := %1 end.", "%1"),
        ("begin for c in s do end.", "for c in s do"),
        ("var x: t = 1; begin end.", "x: t = 1;"),
        ("var x: array of t; begin end.", "array of t"),
        ("type t = (a = 1); begin end.", "(a = 1)"),
        ("procedure p(x: t = 1); forward; begin end.", "x: t = 1"),
        ("procedure p; overload; forward; begin end.", "overload"),
    ],
)
def test_the_first_form_that_only_free_pascal_has(text, sign):
    assert parse(text).free_pascal_only.text == sign


def test_turbo_pascal_is_not_taken_for_free_pascal():
    text = "procedure p(a: array of t); far; forward; {$IFDEF FPC} // \n{$ENDIF} begin w('//') end."
    assert parse(text).free_pascal_only is None
