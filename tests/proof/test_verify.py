"""Programs against functions, scripts and each other: what is compared, and what is said."""

import gc
import io
import json
import shlex
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import tornei
from tornei import ports
from tornei.cli import finding, main
from tornei.program import load_text
from tornei.turbo import dos_text

FIND = "Read(m); for i := 2 to 3 do begin Read(x); if x > m then m := x end"


def program(body, kind="Integer"):
    return load_text(f"var i: Integer; x, m: {kind}; f: Text; begin {body} end.")


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text)
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


def test_the_listings(listings):
    assert tornei.verify(listings / "max.pas", ports.maximum).verdict == "proved"
    assert tornei.verify(listings / "restored/minmax.pas", ports.minmax).verdict == "proved"
    assert tornei.verify(listings / "restored/stnd.pas", ports.top_two).verdict == "differs"


def test_a_difference_shows_when_it_is_run_and_when_it_is_repeated(command, pascal):
    ended = command("verify", pascal / "stnd.pas", "tornei.ports:top_two", "--json")
    found = json.loads(ended.stdout)
    assert (ended.exit_code, found["needs"]) == (1, [])
    assert tornei.load(pascal / "stnd.pas").run(found["input"]).output == found["left"]
    again = command(*shlex.split(found["command"])[1:], "--json")
    assert (again.exit_code, json.loads(again.stdout)["left"]) == (1, found["left"])


def test_the_repeated_command_leaves_the_count_out_of_the_list(command, pascal):
    port = "def port(x): return sorted(set(x))"
    sort = pascal / "merge_sort.pas"
    ended = command("verify", sort, "a.py:port", "--input", "3 ?*3", "--json", a_py=port)
    found = json.loads(ended.stdout)
    again = json.loads(command(*shlex.split(found["command"])[1:], "--json").stdout)
    assert (found["needs"], again["right"]) == (["ties"], found["right"])


@pytest.mark.parametrize(
    ("writes", "results", "compared"),
    [
        ("Write(m)", None, "result 1 of 1"),
        ("Write(x, i, 3, m)", None, "the last result of 4"),
        ("Write(m, x)", 1, "result 1 of 2"),
        ("if x < m then Write(x); Write(m)", None, "the last result"),
        (
            "if x < m then Write(x);\nWrite(m);\nif x < m then Write(i)",
            "1@2",
            "result 1 written at line 2",
        ),
    ],
)
def test_the_report_says_which_results_were_compared(writes, results, compared):
    verdict = tornei.verify(program(f"{FIND}; {writes}"), max, results=results)
    assert (verdict.verdict, verdict.compared) == ("proved", compared)


def test_lining_up_does_not_excuse_an_answer_that_wanders():
    body = "Read(x, m); if x > m then Write(x, m) else Write(x, m)"
    assert tornei.verify(program(body), max).verdict == "differs"


def test_a_list_of_varying_length_is_held_to_the_last_results():
    body = "Read(x, m); Write(2); if x > 500 then Write(x); if m > 500 then Write(m)"
    verdict = tornei.verify(program(body), lambda values: [v for v in values if v > 500])
    assert (verdict.verdict, verdict.compared) == ("proved", "results 2..-1")


def test_starting_at_zero_needs_negatives():
    wrong = program("for i := 1 to 3 do begin Read(x); if x > m then m := x end; Write(m)")
    assert tornei.verify(wrong, max).difference.needs == ["negatives"]
    assert tornei.verify(wrong, max, "?0..9*3").verdict == "proved"


def test_a_byte_is_never_below_zero():
    body = "for i := 1 to 3 do begin Read(x); if x > m then m := x end; Write(m)"
    assert tornei.verify(program(body, "Byte"), max).verdict == "proved"


def test_a_closing_zero():
    closed = program(
        "Read(m); repeat Read(x); if (x <> 0) and (x > m) then m := x until x = 0; Write(m)"
    )
    assert tornei.verify(closed, max, "?1..99*4 0").verdict == "proved"
    assert tornei.verify(closed, max, "?<>0*4 0").verdict == "proved"


@pytest.mark.parametrize("kind", ["Real", "Single", "Extended", "Longint"])
def test_each_type_of_item(kind):
    verdict = tornei.verify(program(f"{FIND.replace('Read', 'Readln')}; Write(m)", kind), max)
    assert (verdict.verdict, verdict.cases) == ("proved", 4)


@pytest.mark.parametrize("kind", ["Char", "string"])
def test_text_is_ordered_by_the_code_page_and_not_by_unicode(kind):
    largest = program(f"{FIND.replace('Read', 'Readln')}; Write(m)", kind)
    assert not "".join(tornei.verify(largest, max).input).isascii()
    verdict = tornei.verify(largest, lambda texts: max(texts, key=dos_text))
    assert (verdict.verdict, verdict.cases) == ("proved", 4)


def test_the_wider_type_sets_the_range():
    narrow, wide = (program(f"{FIND}; Write(m)", kind) for kind in ("Integer", "Longint"))
    assert max(map(abs, tornei.verify(narrow, wide).input)) > 32767


def test_a_difference_of_wording_offers_results():
    left, right = (program(f"{FIND}; Write('{word}', m)") for word in ("max ", "Max: "))
    assert "--results" in str(tornei.verify(left, right))
    assert tornei.verify(left, right, results="all").verdict == "proved"


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Write(m:2)", "Write(m:3)"),
        ("Write(m)", "Write(m); if m = 77 then Halt(1)"),
        ("Write(m)", "Writeln(m)"),
        ("Assign(f, 'a'); Rewrite(f); Write(f, m)", "Assign(f, 'a'); Rewrite(f); Write(f, x)"),
    ],
)
def test_all_that_a_program_does_is_compared(left, right):
    assert (
        tornei.verify(program(f"{FIND}; {left}"), program(f"{FIND}; {right}")).verdict == "differs"
    )


def test_constant_words_that_depend_on_the_input_are_proved():
    left = program("Read(x, m); if x < m then Write('yes') else Write('no')")
    right = program("Read(x, m); if x >= m then Write('no') else Write('yes')")
    assert tornei.verify(left, right).verdict == "proved"


def test_a_subject_with_no_unknowns_is_only_tested():
    assert tornei.verify(program("Write('hi')"), program("Write('h', 'i')")).verdict == "tested"
    assert tornei.verify(program(f"{FIND}; Write(m)"), max, "1 3 2").verdict == "tested"


@pytest.mark.parametrize("body", [FIND, f"{FIND}; Write('done')", "Write(Random(9))"])
def test_no_results_give_no_verdict(body):
    with pytest.raises(tornei.TorneiError, match="no verdict"):
        tornei.verify(program(body), max)


def test_the_time_budget_gives_tested(pascal):
    verdict = tornei.verify(pascal / "quick_sort.pas", sorted, "16 ?*16", timeout=1)
    assert (verdict.verdict, verdict.cases > 100) == ("tested", True)


def test_assert_equivalent_has_three_levels():
    subject = program("Read(x); if Random(2) = 3 then x := 0; Write(x)", "Longint")
    tornei.assert_equivalent(subject, lambda x: x, samples=100)
    for level, said in (("covered", "not reached +<text>:1 then"), ("proved", "Random")):
        with pytest.raises(AssertionError, match=said):
            tornei.assert_equivalent(subject, lambda x: x, require=level, samples=100)
    with pytest.raises(AssertionError, match="differs"):
        tornei.assert_equivalent(subject, abs)


def test_a_unit_is_paired_with_a_module(command):
    unit = """unit kit; interface
        function MaxOf(a, b: Integer): Integer; function Half(a: Integer): Integer; procedure Beep;
        implementation
        function MaxOf(a, b: Integer): Integer; begin if a > b then MaxOf := a else MaxOf := b end;
        function Half(a: Integer): Integer; begin Half := a div 2 end;
        procedure Beep; begin end; end."""
    port = "def max_of(a, b): return max(a, b)\ndef half(a): return a // 2"
    ended = command("verify", "kit.pas", "kit.py", kit_pas=unit, kit_py=port)
    rows = [line.split()[:2] for line in ended.stdout.splitlines()[1:4]]
    assert (ended.exit_code, rows) == (
        1,
        [["MaxOf", "proved"], ["Half", "differs"], ["Beep", "not"]],
    )


@pytest.mark.parametrize(
    ("port", "code", "said"),
    [
        ("def port(x) return", 2, "a.py:1: SyntaxError"),
        ("import nowhere", 2, "a.py:1: ModuleNotFoundError"),
        ("raise SystemExit(0)", 2, "__main__"),
        ("input()", 2, "__main__"),
        ("def prot(x): pass", 2, "did you mean prot?"),
        ("port = 3", 2, "not a function"),
        ("print('loading')\ndef port(x): print('\\x1b[2J'); return max(x)", 0, "proved"),
        ("def port(x): exit(0)", 1, "SystemExit"),
        ("def port(x): return input()", 1, "EOFError"),
        ("def port(x): return port(x)", 1, "RecursionError"),
        ("def port(x): x.append(x); return x", 1, "RecursionError"),
        ("def port(x): raise BaseException('\\x1b[2J')", 1, "BaseException: ␛"),
        ("def port(x): return iter(range(10**9))", 1, "more than 1,000,000"),
        ("def port(x): return object()", 1, "object"),
        ("def port(x): return 10**5000", 1, "bits"),
        ("def port(x): return '\\ud800'", 1, "differs"),
        ("def port(x):\n while x[0] == x[1]: pass\n return max(x)", 1, "(does not end)"),
    ],
)
@pytest.mark.slow
def test_a_port_that_misbehaves(command, pascal, port, code, said):
    ended = command("verify", pascal / "max.pas", "a.py:port", "--timeout", 2, a_py=port)
    assert (ended.exit_code, said in ended.output, "\x1b" in ended.output) == (code, True, False)


@pytest.mark.parametrize(
    "arguments",
    [
        "trace missing.pas",
        "trace .",
        "trace missing.py --input 1",
        "trace nowhere.at.all:f --input 1",
        "trace max.pas --input ?",
        "trace max.pas --input 1",
        "trace max.pas:Nothing --input 1",
        "trace max.pas --input 1*8 -o picture.xyz",
        "trace max.pas --input 1*8 -o no/such/folder.json",
        "trace echo.py --input ''",
        "explore max.pas --input ?9..1*8",
        "explore max.pas --input ?a..z*8",
        "explore max.pas --input ?*3",
        "explore max.pas --input 1*8",
        "explore max.pas --sizes 3..2",
        "explore max.pas --input ?*8 --sizes 2..3",
        "verify max.pas builtins:max --results first",
        "verify max.pas builtins:max --where builtins:abs",
        "verify max.pas builtins:max --set Nothing=1",
        "verify max.pas builtins:divmod",
        "verify builtins:max builtins:min --track a",
    ],
)
def test_bad_usage_gets_a_sentence(command, pascal, arguments):
    files = {"max_pas": (pascal / "max.pas").read_text(), "echo_py": "print(input())"}
    ended = command(*shlex.split(arguments), **files)
    assert (ended.exit_code, ended.stdout, bool(ended.stderr)) == (2, "", True)


def test_trace_reads_standard_input_and_gives_json(command, pascal):
    ended = command("trace", pascal / "minmax.pas", "--json", stdin="3\r\n2\n4\n5\n8\n6\n1\n7")
    found = json.loads(ended.stdout)
    assert (found["format"], found["matches"], len(found["events"])) == (
        1,
        10,
        found["comparisons"],
    )


def test_explore_gives_json_and_pictures(command, pascal, tmp_path):
    sort, pictures = pascal / "insertion_sort.pas", ["-o", "tree.svg", "-o", "worst.html"]
    found = json.loads(command("explore", sort, "--input", "3 ?*3", "--json", *pictures).stdout)
    assert [found[key] for key in ("paths", "best", "worst", "mean")] == [6, 2, 3, "8/3"]
    assert {path.name for path in tmp_path.iterdir()} == {"tree.svg", "worst.html"}


def test_memory_does_not_grow_with_the_paths(pascal):
    sort, peaks = tornei.load(pascal / "insertion_sort.pas"), []
    for shape in ("3 ?*3", "6 ?*6", "7 ?*7"):
        gc.collect()  # It empties Python's free lists, which would hide a part of the memory.
        tracemalloc.start()
        tornei.verify(sort, sorted, shape)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 2 * peaks[1]


def test_the_time_limit_holds_in_a_thread():
    def endless(values):
        while True:
            pass

    with ThreadPoolExecutor() as pool, pytest.raises(tornei.TorneiError, match="time limit"):
        pool.submit(tornei.trace, endless, [1, 2], timeout=0.1).result()


def test_a_script_may_read_its_input_in_any_way(command, pascal):
    for text in ("open(0).read()", "sys.stdin.buffer.read()", "sys.stdin.read(99)"):
        script = f"import sys\nprint(*sorted(map(int, {text}.split()[1:])), sep='\\n')"
        arguments = pascal / "merge_sort.pas", "a.py", "--input", "2 ?1..9*2"
        assert command("verify", *arguments, a_py=script).exit_code == 0


def test_long_work_has_a_progress_bar_on_a_terminal(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr(finding, "_SECONDS_BEFORE_A_BAR", -1)
    with finding.progress_bar() as show:
        show("paths", 1234, None)
    assert "1,234 paths" in terminal.getvalue()


def test_results_that_do_not_exist_are_a_mistake_and_no_difference(pascal):
    with pytest.raises(tornei.TorneiError, match="the last result is number 1"):
        tornei.verify(pascal / "max.pas", max, results=99)
