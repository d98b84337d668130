"""Draws on one page of the adapter, through a viewport."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, cycle

from tornei.runtime.video.fonts import bits_as_pixels
from tornei.runtime.video.modes import Mode
from tornei.runtime.video.shapes import Box, Point, Span, clipped_line, line_offsets

SOLID_LINE = 0xFFFF
SOLID_FILL = b"\xff" * 8
_OUTSIDE, _LONGEST_SIDE = -(1 << 28), 1280
Brush = tuple[bytes, ...]  # Eight rows of the screen, as a fill would paint them.


class Canvas:
    """Coordinates count from the viewport's corner, and whatever falls outside `clip` is lost."""

    def __init__(self, mode: Mode, page: bytearray) -> None:
        # For code that stores a pixel without a call. With any Integers, `starts[y] + columns[x]`
        # is the pixel's offset in the page, or is negative outside the viewport.
        self.starts, self.columns = [_OUTSIDE] * (1 << 16), [_OUTSIDE] * (1 << 16)
        self.attach(mode, page)

    def attach(self, mode: Mode, page: bytearray) -> None:
        self.mode, self.page = mode, page
        self.stride, self.max_color = mode.width, mode.colors - 1
        self.screen = Box(0, 0, mode.width - 1, mode.height - 1)
        self.set_viewport(self.screen)

    def set_viewport(self, viewport: Box, *, clips: bool = True) -> None:
        self.viewport, self.clips = viewport, clips
        self.origin = viewport.top * self.stride + viewport.left
        self.clip = (viewport if clips else self.screen).moved(-viewport.left, -viewport.top)
        self.starts[:_LONGEST_SIDE] = _table(self.origin, viewport.height, self.stride)
        self.columns[:_LONGEST_SIDE] = _table(0, viewport.width, 1)

    def plot(self, x: int, y: int, color: int) -> None:
        left, top, right, bottom = self.clip
        if left <= x <= right and top <= y <= bottom:
            self.page[self.origin + y * self.stride + x] = color & self.max_color

    def pixel(self, x: int, y: int) -> int:
        """Return the colour of a pixel, even outside the viewport. Off the screen it is 0."""
        x, y = x + self.viewport.left, y + self.viewport.top
        is_on_screen = 0 <= x < self.stride and 0 <= y < self.mode.height
        return self.page[y * self.stride + x] if is_on_screen else 0

    def plot_all(self, points: Iterable[Point], color: int) -> None:
        left, top, right, bottom = self.clip
        page, origin, stride, color = self.page, self.origin, self.stride, color & self.max_color
        for x, y in points:
            if left <= x <= right and top <= y <= bottom:
                page[origin + y * stride + x] = color

    def line(
        self, start: Point, end: Point, color: int, pattern: int = SOLID_LINE, *, xor: bool = False
    ) -> None:
        if not (ends := clipped_line(*start, *end, self.clip)):
            return
        page, origin, color = self.page, self.origin, color & self.max_color
        offsets: Iterable[int] = line_offsets(*ends, self.stride)
        if pattern != SOLID_LINE:
            offsets = compress(offsets, cycle([pattern >> bit & 1 for bit in range(16)]))
        if xor:
            for offset in offsets:
                page[origin + offset] ^= color
        elif isinstance(offsets, range):
            run = slice(origin + offsets.start, origin + offsets.stop, offsets.step)
            page[run] = bytes([color]) * len(offsets)
        else:
            for offset in offsets:
                page[origin + offset] = color

    def points_of_line(self, start: Point, end: Point) -> list[Point]:
        ends = clipped_line(*start, *end, self.clip)
        left, stride = self.clip.left, self.stride
        offsets = line_offsets(*ends, stride) if ends else ()
        return [((at - left) % stride + left, (at - left) // stride) for at in offsets]

    def brush(self, color: int, pattern: bytes = SOLID_FILL) -> Brush:
        return _brush(color & self.max_color, pattern, self.stride)

    def fill(self, spans: Iterable[Span], brush: Brush) -> None:
        """Paint spans. A pattern lines up with the screen, and not with the figure."""
        left, top, right, bottom = self.clip
        page, stride, (dx, dy, _, _) = self.page, self.stride, self.viewport
        for y, first, last in spans:
            if top <= y <= bottom and first <= right and last >= left:
                first = (first if first > left else left) + dx
                end = (last if last < right else right) + dx + 1
                row = (y + dy) * stride
                page[row + first : row + end] = brush[y + dy & 7][first:end]

    def fill_box(self, box: Box, brush: Brush) -> None:
        left, top, right, bottom = self.clip
        dx, dy, _, _ = self.viewport
        first, end = max(box.left, left) + dx, min(box.right, right) + dx + 1
        if first < end:
            page, stride, rows = self.page, self.stride, [row[first:end] for row in brush]
            for y in range(max(box.top, top) + dy, min(box.bottom, bottom) + dy + 1):
                page[y * stride + first : y * stride + end] = rows[y & 7]

    def clear(self) -> None:
        self.page[:] = bytes(len(self.page))

    def region(self, x: int, y: int, border: int) -> Iterator[Span]:
        """Yield the pixels that can be reached from a point without crossing a colour."""
        if not self.clip.holds(x, y):
            return
        left, top, right, bottom = self.clip
        closed: dict[int, bytearray] = {}  # For each row, 1 at the border and where we have been.
        pending = [(y, x - left, x - left + 1)]
        while pending:
            y, start, end = pending.pop()
            if (row := closed.get(y)) is None:
                row = closed[y] = self.row(y, left, right).translate(_marking(border)) + b"\1"
            while (start := row.find(0, start, end)) >= 0:
                first, start = row.rfind(1, 0, start) + 1, row.find(1, start)
                row[first:start] = b"\1" * (start - first)
                yield y, left + first, left + start - 1
                pending += [
                    (near, first, start) for near in (y - 1, y + 1) if top <= near <= bottom
                ]

    def row(self, y: int, first: int, last: int) -> bytearray:
        start = self.origin + y * self.stride
        return self.page[start + first : start + last + 1]

    def copy(self, box: Box) -> list[bytes]:
        """Return the rows of a box, in which a pixel that is off the screen is 0."""
        shown = box.moved(*self.viewport[:2])
        if self.screen.holds(*shown[:2]) and self.screen.holds(*shown[2:]):
            return [bytes(self.row(y, box.left, box.right)) for y in range(box.top, box.bottom + 1)]
        columns, rows = range(box.left, box.right + 1), range(box.top, box.bottom + 1)
        return [bytes(self.pixel(x, y) for x in columns) for y in rows]

    def paste(self, x: int, y: int, rows: Iterable[bytes]) -> None:
        """Store rows of pixels, as far as they are on the screen. The viewport does not clip."""
        x, y = x + self.viewport.left, y + self.viewport.top
        first, room = max(-x, 0), max(self.stride - x, 0)
        for line, row in enumerate(rows, y):
            if 0 <= line < self.mode.height and (shown := row[first:room]):
                start = line * self.stride + x + first
                self.page[start : start + len(shown)] = shown


def _table(first: int, count: int, step: int) -> list[int]:
    return [*range(first, first + count * step, step or 1), *[_OUTSIDE] * (_LONGEST_SIDE - count)]


@lru_cache(maxsize=512)
def _brush(color: int, pattern: bytes, width: int) -> Brush:
    return tuple(bits_as_pixels(bits, color, 0) * (width // 8) for bits in pattern)


@cache
def _marking(color: int) -> bytes:
    return bytes(other == color for other in range(256))
