"""Runs the commands in the README and the manual, and compares what they print.

In a `console` block a line that starts with `$ ` is a command, the lines after it are what it
prints, and `...` stands for any lines. A block with `title="name"` is first saved under that name.
A `pycon` block is a doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(
        kind in ("console", "pycon") for kind, _, _ in BLOCK.findall(page.read_text("utf-8"))
    )


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    for folder in ("pascal", "traces"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "80")
    names = {}
    for kind, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif kind == "console":
            check_commands(text)
        elif kind == "pycon":
            check_python(text, names, page)


def check_commands(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, due = example.partition("\n")
        printed = subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        ).stdout
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines_of(due)
        )
        shown = "".join(line + "\n" for line in lines_of(printed))
        assert re.fullmatch(pattern, shown), f"$ {command}\n{printed}"


def lines_of(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def check_python(text, names, page):
    example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert runner.run(example, clear_globs=False).failed == 0
    names.update(example.globs)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
