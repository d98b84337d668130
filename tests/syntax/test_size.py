"""Long sources parse flat, deep ones are refused, and the parser's cache is never needed."""

import os
import subprocess
import sys

import pytest
from syntax.parsing import expression, parse, refusal, statements

from tornei.syntax.survey import MAX_NESTING

NESTINGS = {
    "if": lambda n: "begin " + "if a then begin a; " * n + "end " * n + "end.",
    "case": lambda n: "begin " + "case a of 0: ; 1: begin a; " * n + "end end " * n + "end.",
    "for": lambda n: "begin " + "for i := a to b do begin a; 1: " * n + "end " * n + "end.",
    "sum": lambda n: "begin x := " + "a + (" * n + "a" + ")" * n + " end.",
    "not": lambda n: "begin x := " + "not " * n + "a end.",
    "field": lambda n: "begin x := a" + ".b" * n + " end.",
    "comparison": lambda n: "begin x := a" + " = b" * n + " end.",
    "array": lambda n: "type t = " + "array[a] of " * n + "b; begin end.",
    "routine": lambda n: "procedure p; var a: b; " * n + "begin end; " * n + "begin end.",
}


def test_long_chains_are_flat():
    assert len(expression(" + ".join(["a"] * 2000)).links) == 1999
    assert len(statements(" else ".join(["if a then b"] * 2000))[0].branches) == 2000
    assert len(statements(f"case a of {'1: b; ' * 2000} end")[0].arms) == 2000


@pytest.mark.parametrize("kind", NESTINGS)
def test_nesting_below_the_limit_parses(kind):
    block = parse(NESTINGS[kind](MAX_NESTING - 1)).block
    assert block.body or block.declarations


@pytest.mark.parametrize("kind", NESTINGS)
@pytest.mark.parametrize("depth", [MAX_NESTING + 2, 5000])
def test_nesting_past_the_limit_is_refused(kind, depth):
    assert "the limit is 150 levels" in refusal(NESTINGS[kind](depth)).message


@pytest.mark.parametrize("opening", ["(", "[", "begin ", "-"])
def test_a_million_openings_are_refused_near_the_start(opening):
    error = refusal(("begin " if opening == "begin " else "begin x := ") + opening * 1_000_000)
    assert "nested too deeply" in error.message
    assert error.span.start < 20_000


def test_unclosed_comments_in_assembly_are_searched_once():
    assert "has no `end`" in refusal("begin asm " + "(* " * 1_000_000).message


def parse_in_a_new_process(cache_home):
    code = "from tornei.syntax import *; print(len(parse_declarations('var a: b;')))"
    environment = os.environ | {"XDG_CACHE_HOME": str(cache_home)}
    run = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert (run.stdout.strip(), run.stderr) == (b"1", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME names the cache folder")
def test_the_cache_is_private_and_a_damaged_one_is_replaced(tmp_path):
    parse_in_a_new_process(tmp_path)
    (cache,) = (tmp_path / "tornei").iterdir()
    assert cache.parent.stat().st_mode & 0o077 == 0
    cache.write_bytes(cache.read_bytes()[:5000])
    parse_in_a_new_process(tmp_path)
    assert cache.stat().st_size > 5000


def test_a_cache_folder_that_cannot_be_made_does_not_matter(tmp_path):
    (tmp_path / "file").touch()
    parse_in_a_new_process(tmp_path / "file")
