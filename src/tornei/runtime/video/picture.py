"""What the screen showed at one moment."""

from __future__ import annotations

from io import BytesIO
from operator import ne
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image


class Picture(NamedTuple):
    width: int
    height: int
    pixels: bytes  # The colour number of each, row by row.
    palette: bytes  # Red, green and blue for each number, from 0 to 255.

    def __repr__(self) -> str:
        return f"<picture of {self.width}×{self.height} pixels>"

    def pixel(self, x: int, y: int) -> int:
        """Return a pixel's colour number, as GetPixel does."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is outside the {self.width}×{self.height} pixels")
        return self.pixels[y * self.width + x]

    @property
    def is_blank(self) -> bool:
        return self.pixels == self.pixels[:1] * len(self.pixels)

    def unlike(self, other: Picture | None) -> str:
        """Say what this picture has in the first place where another differs from it."""
        if not other or other[:2] != self[:2] or len(other.palette) != len(self.palette):
            return f"a picture of {self.width}×{self.height} in {len(self.palette) // 3} colours"
        if self.pixels == other.pixels:
            color = _first_difference(self.palette, other.palette) // 3
            return f"colour {color} is #{self.palette[3 * color : 3 * color + 3].hex()}"
        y, x = divmod(_first_difference(self.pixels, other.pixels), self.width)
        return f"the pixel at {x}, {y} has colour {self.pixel(x, y)}"

    def image(self) -> Image:
        """Return it as an image of Pillow's, with one pixel for each of the screen's."""
        from PIL import Image

        image = Image.frombytes("P", (self.width, self.height), self.pixels)
        image.putpalette(self.palette)
        return image

    def png(self) -> bytes:
        self.image().save(png := BytesIO(), "PNG")
        return png.getvalue()

    def _repr_png_(self) -> bytes:
        return self.png()


def _first_difference(ours: bytes, theirs: bytes) -> int:
    return [*map(ne, ours, theirs)].index(True)
