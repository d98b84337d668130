import gc
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector the tests themselves, and collect as seldom as the command does."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """Keeps the backups of the tests' runs out of the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def stopped_clock(monkeypatch):
    """Lets a timeout set the number of steps alone, so that a slow machine does as much work."""
    monkeypatch.setattr("tornei.proof.budget.monotonic", lambda: 0.0)


@pytest.fixture(scope="session")
def reference_tool():
    """Finds a program to compare with. Its absence fails in CI, and skips elsewhere."""

    def find(name):
        if path := shutil.which(name):
            return path
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        return give_up(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def pascal():
    """The folder of our own Pascal programs."""
    return Path(__file__).parent.parent / "pascal"


@pytest.fixture(scope="session")
def listings():
    """The folder of the published listings, which are not ours to ship."""
    if "TORNEI_LISTINGS" not in os.environ:
        pytest.skip("TORNEI_LISTINGS does not name the folder of the published listings")
    return Path(os.environ["TORNEI_LISTINGS"])


class Terminal:
    """A real terminal, which tmux provides and reads back."""

    def __init__(self, tmux, folder):
        self._tmux, self.folder = [tmux, "-u", "-f", "/dev/null", "-S", folder / "socket"], folder

    def ask(self, *command):
        return subprocess.check_output([*self._tmux, *command], text=True, cwd=self.folder)

    def run(self, source, rows=25):
        (self.folder / "program.pas").write_text(source)
        self.start("run program.pas", rows)

    def start(self, arguments, rows=25):
        script = (
            "trap : INT; before=$(stty -g);"
            f"NO_COLOR=1 {shlex.quote(sys.executable)} -m tornei {arguments};"
            'code=$?; [ "$(stty -g)" = "$before" ] && echo "restored after $code"; read line'
        )
        self.ask("new-session", "-d", "-x", "80", "-y", str(rows), "sh", "-c", script)

    def press(self, *keys):
        self.ask("send-keys", *keys)

    def lines_with(self, text, *options):
        """The lines of the terminal, as soon as `text` is there."""
        deadline = time.monotonic() + 60
        while text not in (shown := self.ask("capture-pane", "-p", *options)):
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)
        return shown.splitlines()


@pytest.fixture
def terminal(reference_tool, tmp_path_factory):
    terminal = Terminal(reference_tool("tmux"), tmp_path_factory.mktemp("tmux"))
    yield terminal
    terminal.ask("kill-server")
