import xml.etree.ElementTree as ET
from dataclasses import dataclass

import pytest

import tornei
from tornei.program import load_text

SVG = "{http://www.w3.org/2000/svg}"


@dataclass
class Part:
    name: str
    classes: set
    text: str


class Picture:
    """An SVG as a reader meets it: its words, and its named nodes and edges."""

    def __init__(self, path):
        groups = ET.parse(path).getroot().find(f"{SVG}g").findall(f"{SVG}g")
        self.parts = [
            Part(
                group.findtext(f"{SVG}title", ""),
                set(group.get("class").split()),
                "".join(text.text or "" for text in group.iter(f"{SVG}text")).strip(),
            )
            for group in groups
        ]
        self.texts = [part.text for part in self.parts if part.text]
        self.words = " ".join(self.texts)

    def __getitem__(self, name):
        return next(part for part in self.parts if part.name == name)

    def named(self, *classes):
        return {part.name for part in self.parts if part.name and part.classes >= set(classes)}


@pytest.fixture(scope="session")
def picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "picture.svg"

    def draw(thing, **options):
        thing.save(path, **options)
        return Picture(path)

    return draw


@pytest.fixture(scope="session")
def run(pascal):
    def trace(name, values=(3, 2, 4, 5, 8, 6, 1, 7)):
        count = [len(values)] if name.endswith("_sort") else []
        return tornei.trace(pascal / f"{name}.pas", [*count, *values])

    return trace


@pytest.fixture(scope="session")
def hanoi():
    program = load_text("""procedure Tower(n, a, b: Integer); begin if n > 0 then begin
        Tower(n - 1, a, 6 - a - b); Writeln(a, ' to ', b); Tower(n - 1, 6 - a - b, b) end end;
        begin Tower(2, 1, 3) end.""")
    return tornei.trace(program)
