"""traces/ is what `make traces` writes today."""

import re
import runpy
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]


def substance(path):
    """Fonts and releases of Graphviz change an SVG's markup, but not its words and kinds of thing.

    The DOT beside it holds its geometry, and is compared whole.
    """
    if path.suffix == ".png":
        with Image.open(path) as image:
            return image.convert("RGB").tobytes()
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".svg":
        return sorted(re.findall(r'<text[^>]*>([^<]*)|<g class="([^"]*)', text))
    return text


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): substance(path) for path in files}


def test_traces_are_fresh(tmp_path):
    runpy.run_path(ROOT / "tools/make_traces.py")["main"](tmp_path)
    kept, fresh = contents(ROOT / "traces"), contents(tmp_path)
    assert "Second: 6" in str(fresh["stnd.svg"])
    stale = sorted(name for name in kept | fresh if kept.get(name) != fresh.get(name))
    assert not stale, "run `make traces`"
