"""Hands out the author's comments, once each, as the translation passes their places."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import takewhile
from textwrap import dedent

from tornei.ir.symbols import Routine
from tornei.ir.tree import Module
from tornei.syntax.source import Source, Span
from tornei.syntax.tree import Comment
from tornei.translate.code import Lines
from tornei.translate.headings import HEADING, comments_by_heading

LINE_LENGTH = 88
# What Python or its tools would obey.
_INSTRUCTION = re.compile(
    r"(?i)(coding|^\s*(?:type|fmt|ruff|isort|yapf|flake8))(?=[:=])|(no)(?=qa)"
)
_PREAMBLE = re.compile(r"(?i)(?:\s|\{\$[^}]*\}|(?:program|unit|uses)\b[^;]*;)*+")
_ROUTINE_BELOW = re.compile(r"(?i)[ \t]*\n?[ \t]*(?:procedure|function)\b")
_DIRECTIVE = re.compile(r"\{\$[^}]*\}")
_BLOCK_EDGE = re.compile(r"(?i)\s*(?:begin|end\s*[;.]?)\s*")
_MARKER = re.compile(r"^[-:](?=[A-Za-z@])")  # By which tools picked out the documentation.
_GUTTER = re.compile(r"^\s*\*+(?: |$)|\s+\*+$")
_BLANK_LINE_ABOVE = re.compile(r"\n[ \t]*\n[ \t]*\Z")


class Comments:
    def __init__(self, module: Module) -> None:
        kept = (comment for comment in module.comments if not _only_labels_a_block(comment))
        ordered = sorted(kept, key=lambda comment: comment.span.start)
        self._announced = comments_by_heading(module, ordered)
        spoken_for = {comment for comments in self._announced.values() for comment in comments}
        self._waiting: dict[Source, deque[Comment]] = defaultdict(deque)
        for comment in ordered:
            if comment not in spoken_for:
                self._waiting[comment.span.source].append(comment)

    def take(self, source: Source, offset: int) -> list[Comment]:
        waiting, taken = self._waiting[source], []
        while waiting and waiting[0].span.start < offset:
            taken.append(waiting.popleft())
        return taken

    def opening(self, source: Source) -> list[Comment]:
        """Take the comments that follow only the heading, `uses` and directives."""
        waiting, taken, end = self._waiting[source], list[Comment](), 0
        while waiting and _PREAMBLE.fullmatch(source.text, end, waiting[0].span.start):
            end = waiting[0].span.end
            above_routine = _ROUTINE_BELOW.match(source.text, end)
            if above_routine and (taken or source.text[: waiting[0].span.start].strip()):
                break
            taken.append(waiting.popleft())
        return taken

    def far_above(self, span: Span) -> Lines:
        """Take the comments before `span` that are parted from it by some code."""
        start, waiting = span.start, self._waiting[span.source]
        for comment in reversed([*takewhile(lambda c: c.span.start < span.start, waiting)]):
            if _DIRECTIVE.sub("", span.source.text[comment.span.end : start]).strip():
                break
            start = comment.span.start
        return as_lines(self.take(span.source, start))

    def about_routine(self, routine: Routine) -> list[Comment]:
        """Take the comments at a routine's headings, and say once what both of them say."""
        assert routine.block
        own = self._at_heading(routine.block.span)
        said = {tuple(comment.text.split()) for comment in own}
        announced = self._announced.get(routine, [])
        return [remark for remark in announced if tuple(remark.text.split()) not in said] + own

    def _at_heading(self, span: Span) -> list[Comment]:
        """Take the comments above a routine's heading, and before its first section."""
        taken, waiting = self.take(span.source, span.start), self._waiting[span.source]
        heading = HEADING.match(span.source.text, span.start)
        end = heading.end() if heading else span.start
        taken += self.take(span.source, end)
        while waiting and not span.source.text[end : waiting[0].span.start].strip():
            end = waiting[0].span.end
            if _ROUTINE_BELOW.match(span.source.text, end):
                break
            taken.append(waiting.popleft())
        return taken

    def before(self, span: Span, *, spaced: bool = False) -> Lines:
        """Take the comments before `span`. If `spaced`, keep a blank line above the code too."""
        taken = [comment for comment in self.take(span.source, span.start) if has_words([comment])]
        lines = [line for comment in taken for line in (*_gap(comment.span), *as_lines([comment]))]
        return lines + _gap(span) if spaced else lines

    def after_heading(self, heading: str, first: Span, indentation: int) -> str:
        """Return a block's heading, with the comment that ended its line if there is room."""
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
        """Take the comments up to the end of the line on which `span` ends."""
        end = span.source.text.find("\n", span.end)
        return self.take(span.source, end if end >= 0 else len(span.source.text))

    def beside(self, span: Span, code: Lines, indentation: int) -> Lines:
        """Return the code together with the comments on its line."""
        return placed(code, as_lines(self.on_line_of(span)), indentation)

    def rest(self) -> Lines:
        return as_lines(comment for waiting in self._waiting.values() for comment in waiting)


def _only_labels_a_block(comment: Comment) -> bool:
    """Tell whether this is like `begin { Sort }` or `end; { if }`, which Python has no use for."""
    text, start = comment.span.source.text, comment.span.start
    is_one_word = comment.text.strip().isidentifier()
    return is_one_word and bool(_BLOCK_EDGE.fullmatch(text, text.rfind("\n", 0, start) + 1, start))


def fits_beside(line: str, remarks: Lines, indentation: int) -> bool:
    return len(remarks) == 1 and indentation + len(f"{line}  {remarks[0]}") <= LINE_LENGTH


def placed(code: Lines, remarks: Lines, indentation: int) -> Lines:
    """Put the remarks after the code if they fit there, and otherwise above it."""
    if code and fits_beside(code[-1], remarks, indentation):
        return [*code[:-1], f"{code[-1]}  {remarks[0]}"]
    return remarks + code


def _gap(span: Span) -> Lines:
    """Return a blank line if the source has one above `span`."""
    found = _BLANK_LINE_ABOVE.search(span.source.text, max(span.start - 200, 0), span.start)
    return [""] if found else []


def _text_of(comment: Comment) -> list[str]:
    text = comment.text.expandtabs(4)
    visible = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    first, _, others = visible.partition("\n")
    lines = [
        _MARKER.sub("", first).strip(),
        *(line.rstrip() for line in dedent(others).split("\n")),
    ]
    if all(line.lstrip().startswith("*") for line in lines[1:] if line):
        lines = [_GUTTER.sub("", line) for line in lines]
    return "\n".join(lines).strip("\n").split("\n") if any(lines) else []


def as_lines(comments: Iterable[Comment]) -> Lines:
    lines = (line for comment in comments if has_words([comment]) for line in _text_of(comment))
    return [f"# {_INSTRUCTION.sub(lambda found: f'{found[0]} ', line)}".rstrip() for line in lines]


def has_words(comments: Iterable[Comment]) -> bool:
    """Tell whether comments hold more than rules of dashes or stars, which are left out."""
    return any(letter.isalnum() for comment in comments for letter in comment.text)


def as_docstring(comments: list[Comment]) -> Lines:
    worded = [comment for comment in comments if has_words([comment])]
    lines = [line for comment in worded for line in (*_gap(comment.span), *_text_of(comment))]
    lines = lines[1:] if lines[:1] == [""] else lines
    text = "\n".join(lines).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    closing = '\n"""' if len(lines) > 1 else ' """' if text.endswith('"') else '"""'
    return f'"""{text}{closing}'.split("\n") if lines else []
