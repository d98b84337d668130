"""Finds the comments that belong to each heading in a unit's interface or an object type.

Authors put such a comment above its heading, beside it or below it. Between two headings it goes to
the one that it names, or else to the nearer, or else as this author usually has it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

from tornei.ir.symbols import Routine
from tornei.ir.tree import Module
from tornei.syntax.source import Span
from tornei.syntax.tree import Comment

HEADING = re.compile(r"[^(;]*(?:\([^)]*\))?[^;]*;")
_DIRECTIVES = re.compile(r"(?:[ \t]*\w+[ \t]*;)*")  # Such as `far;`, on the heading's line.
_KEYWORD = re.compile(r"(?i)\b(?:procedure|function|constructor|destructor)\s+\Z")

Paragraph = list[Comment]  # Comments with no blank line and no code between them.


@dataclass
class _Heading:
    routine: Routine
    own: list[Comment]  # Those inside it, and on its last line.
    above: Paragraph
    below: Paragraph
    is_set_off: bool  # A blank line parts it from the comments above.
    column: int

    @property
    def has_indented_above(self) -> bool:
        return self.above[0].span.column > self.column


def comments_by_heading(module: Module, comments: list[Comment]) -> dict[Routine, list[Comment]]:
    """Share out `comments`, which are in the order written."""
    in_file = [comment for comment in comments if comment.span.source is module.source]
    announced = sorted(_announced(module), key=lambda pair: pair[1].start)
    headings = [_surroundings(routine, span, in_file) for routine, span in announced]
    habit = sum(bool(heading.below) - bool(heading.above) for heading in headings)
    owners: dict[Comment, Routine] = {}
    for at, heading in enumerate(headings):
        owners |= dict.fromkeys(heading.own + heading.below, heading.routine)
        before = headings[at - 1] if at and _lies_between(headings[at - 1], heading) else None
        if before and not _speaks_of_next(heading, before.routine, habit):
            owners |= dict.fromkeys(heading.above, before.routine)
        else:
            owners |= dict.fromkeys(heading.above, heading.routine)
    shared = defaultdict(list)
    for comment in filter(owners.__contains__, in_file):
        shared[owners[comment]].append(comment)
    return shared


def _announced(module: Module) -> list[tuple[Routine, Span]]:
    """Return the routines whose first heading stands apart from the body, each with its name."""
    return [
        (routine, name)
        for routine in module.block.routines
        if (name := routine.span) and name.source is module.source
        if routine.block and name.start < routine.block.span.start
    ]


def _surroundings(routine: Routine, name: Span, comments: list[Comment]) -> _Heading:
    text = name.source.text
    keyword = _KEYWORD.search(text, max(name.start - 40, 0), name.start)
    start, end = keyword.start() if keyword else name.start, name.end
    for pattern in (HEADING, _DIRECTIVES):
        end = found.end() if (found := pattern.match(text, end)) else end
    first, last = (
        bisect_left(comments, offset, key=lambda comment: comment.span.start)
        for offset in (start, max(text.find("\n", end), end))
    )
    while first < last < len(comments) and _continues(comments[last - 1], comments[last]):
        last += 1
    end = max([end, *(comment.span.end for comment in comments[first:last])])
    above = _paragraph_above(comments, first, start)
    is_set_off = bool(above) and text.count("\n", above[-1].span.end, start) > 1
    below = _paragraph_below(comments, last, end)
    column = Span(name.source, start, end).column
    return _Heading(routine, comments[first:last], above, below, is_set_off, column)


def _paragraph_above(comments: list[Comment], stop: int, start: int) -> Paragraph:
    first = stop
    while first:
        span = comments[first - 1].span
        text = span.source.text
        follows_code = text[text.rfind("\n", 0, span.start) + 1 : span.start].strip()
        if follows_code or not _touches(text[span.end : start], blank_lines=first == stop):
            break
        first, start = first - 1, span.start
    while 0 < first < stop and _continues(comments[first - 1], comments[first]):
        first += 1  # It belongs with a comment that stands beside some code.
    return comments[first:stop]


def _paragraph_below(comments: list[Comment], first: int, end: int) -> Paragraph:
    stop = first
    while stop < len(comments):
        span = comments[stop].span
        if not _touches(span.source.text[end : span.start], blank_lines=0):
            break
        stop, end = stop + 1, span.end
    return comments[first:stop]


def _continues(earlier: Comment, later: Comment, *, blank_lines: int = 0) -> bool:
    """Tell whether a comment stands right under another, in the same column."""
    above, below = earlier.span, later.span
    gap = above.source.text[above.end : below.start]
    return above.column == below.column and _touches(gap, blank_lines=blank_lines)


def _lies_between(previous: _Heading, heading: _Heading) -> bool:
    """Tell whether the comments above a heading could as well be the previous one's."""
    if not (previous.below and heading.above):
        return False
    runs_on = _continues(previous.below[-1], heading.above[0], blank_lines=1)
    is_apart = heading.has_indented_above and heading.is_set_off
    return previous.below == heading.above or (runs_on and is_apart)


def _touches(gap: str, *, blank_lines: int) -> bool:
    return not gap.strip() and gap.count("\n") <= 1 + blank_lines


def _speaks_of_next(heading: _Heading, previous: Routine, habit: int) -> bool:
    """`habit` is how many more headings have a comment below than above."""
    words = re.findall(r"\w+", " ".join(comment.text for comment in heading.above).lower())
    names = heading.routine.name.lower(), previous.name.lower()
    if words[:1] and words[0] in names:
        return bool(words[0] == names[0])
    writes_below = habit > 0 if habit else heading.has_indented_above
    return not heading.is_set_off and not writes_below
