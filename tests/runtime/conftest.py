import pytest

from tornei.runtime.codepage import code_page_for
from tornei.runtime.console import captured_console
from tornei.runtime.dialect import TP7
from tornei.runtime.host import Host


@pytest.fixture
def make_host():
    def make(stdin="", *, dialect=TP7, encoding="utf-8", console=None, **options):
        console = console or captured_console(stdin)
        return Host(dialect, code_page_for(encoding, ""), console, **options)

    return make


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder and the program's. Its parent is outside the sandbox."""
    inside = tmp_path.resolve() / "inside"
    inside.mkdir()
    monkeypatch.chdir(inside)
    return inside
