"""The author's comments, handed out once each as the translation passes their places."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from textwrap import dedent

from tornei.syntax.source import Source, Span
from tornei.syntax.tree import Comment
from tornei.translate.code import Lines

LINE_LENGTH = 88
# What Python or its tools would obey.
_INSTRUCTION = re.compile(
    r"(?i)(coding|^\s*(?:type|fmt|ruff|isort|yapf|flake8))(?=[:=])|(no)(?=qa)"
)
_PREAMBLE = re.compile(r"(?i)(?:\s|\{\$[^}]*\}|(?:program|unit|uses)\b[^;]*;)*+")
_ROUTINE_BELOW = re.compile(r"(?i)[ \t]*\n?[ \t]*(?:procedure|function)\b")
_HEADING = re.compile(r"[^(;]*(?:\([^)]*\))?[^;]*;")
_GUTTER = re.compile(r"^\s*\*+(?: |$)|\s+\*+$")
_BLANK_LINE_ABOVE = re.compile(r"\n[ \t]*\n[ \t]*\Z")


class Comments:
    def __init__(self, comments: Iterable[Comment]) -> None:
        self._waiting: dict[Source, deque[Comment]] = defaultdict(deque)
        for comment in sorted(comments, key=lambda each: each.span.start):
            self._waiting[comment.span.source].append(comment)

    def take(self, source: Source, offset: int) -> list[Comment]:
        waiting, taken = self._waiting[source], []
        while waiting and waiting[0].span.start < offset:
            taken.append(waiting.popleft())
        return taken

    def opening(self, source: Source) -> list[Comment]:
        """Those with nothing before them but the heading, `uses` and directives."""
        waiting, taken, end = self._waiting[source], list[Comment](), 0
        while waiting and _PREAMBLE.fullmatch(source.text, end, waiting[0].span.start):
            end = waiting[0].span.end
            above_routine = _ROUTINE_BELOW.match(source.text, end)
            if above_routine and (taken or source.text[: waiting[0].span.start].strip()):
                break
            taken.append(waiting.popleft())
        return taken

    def about_routine(self, span: Span) -> list[Comment]:
        """Those above its heading, and those between that and its first section."""
        taken, waiting = self.take(span.source, span.start), self._waiting[span.source]
        heading = _HEADING.match(span.source.text, span.start)
        end = heading.end() if heading else span.start
        taken += self.take(span.source, end)
        while waiting and not span.source.text[end : waiting[0].span.start].strip():
            end = waiting[0].span.end
            if _ROUTINE_BELOW.match(span.source.text, end):
                break
            taken.append(waiting.popleft())
        return taken

    def before(self, span: Span, *, spaced: bool = False) -> Lines:
        """With the author's blank lines above them, and if `spaced` with one above the code too."""
        taken = [each for each in self.take(span.source, span.start) if has_words([each])]
        made = [line for each in taken for line in (*_gap(each.span), *as_lines([each]))]
        return made + _gap(span) if spaced else made

    def after_heading(self, heading: str, first: Span, indentation: int) -> str:
        """The heading of a block, with the comment that ended its line if there is room."""
        waiting, text = self._waiting[first.source], first.source.text
        if not waiting or waiting[0].span.end_line >= first.line:
            return heading
        start, remarks = waiting[0].span.start, as_lines([waiting[0]])
        follows_code = text[text.rfind("\n", 0, start) + 1 : start].strip()
        if not follows_code or not fits_beside(heading, remarks, indentation):
            return heading
        waiting.popleft()
        return f"{heading}  {remarks[0]}"

    def on_line_of(self, span: Span) -> list[Comment]:
        """Those up to the end of the line on which `span` ends."""
        end = span.source.text.find("\n", span.end)
        return self.take(span.source, end if end >= 0 else len(span.source.text))

    def beside(self, span: Span, code: Lines, indentation: int) -> Lines:
        """The code, with the comments of its own line."""
        return placed(code, as_lines(self.on_line_of(span)), indentation)

    def rest(self) -> Lines:
        return as_lines(
            each for source in self._waiting for each in self.take(source, len(source.text))
        )


def fits_beside(line: str, remarks: Lines, indentation: int) -> bool:
    return len(remarks) == 1 and indentation + len(f"{line}  {remarks[0]}") <= LINE_LENGTH


def placed(code: Lines, remarks: Lines, indentation: int) -> Lines:
    """The remarks after the code if they fit there, and else above it."""
    if code and fits_beside(code[-1], remarks, indentation):
        return [*code[:-1], f"{code[-1]}  {remarks[0]}"]
    return remarks + code


def _gap(span: Span) -> Lines:
    return (
        [""]
        if _BLANK_LINE_ABOVE.search(span.source.text, max(span.start - 200, 0), span.start)
        else []
    )


def _text_of(comment: Comment) -> list[str]:
    visible = "".join(
        c if c.isprintable() or c == "\n" else " " for c in comment.text.expandtabs(4)
    )
    first, _, others = visible.partition("\n")
    lines = [first.strip(), *(line.rstrip() for line in dedent(others).split("\n"))]
    if all(line.lstrip().startswith("*") for line in lines[1:] if line):
        lines = [_GUTTER.sub("", line) for line in lines]
    return "\n".join(lines).strip("\n").split("\n") if any(lines) else []


def as_lines(comments: Iterable[Comment]) -> Lines:
    lines = (line for each in comments if has_words([each]) for line in _text_of(each))
    return [f"# {_INSTRUCTION.sub(lambda found: f'{found[0]} ', line)}".rstrip() for line in lines]


def has_words(comments: Iterable[Comment]) -> bool:
    """Rules of dashes or stars are left out: they parted what Python's layout parts anyway."""
    return any(letter.isalnum() for each in comments for letter in each.text)


def as_docstring(comments: list[Comment]) -> Lines:
    worded = [each for each in comments if has_words([each])]
    lines = [line for each in worded for line in (*_gap(each.span), *_text_of(each))]
    lines = lines[1:] if lines[:1] == [""] else lines
    text = "\n".join(lines).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    closing = '\n"""' if len(lines) > 1 else ' """' if text.endswith('"') else '"""'
    return f'"""{text}{closing}'.split("\n") if lines else []
