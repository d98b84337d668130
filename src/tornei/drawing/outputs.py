"""The views and the files that can be asked for. A command needs these before all else."""

from pathlib import Path

from tornei.errors import TorneiError

VIEWS = ("tournament", "order", "decisions")
STILLS = (".svg", ".png", ".pdf", ".dot", ".gv")
REPLAY = ".html"


def check_output(path: Path, replay: bool = False) -> None:
    """Refuse a file that could not be drawn, before the work that it would show."""
    *others, last = known = STILLS + (REPLAY,) * replay
    if path.suffix.lower() not in known:
        why = "only a single run has a replay page; " * (path.suffix.lower() == REPLAY)
        endings = f"{', '.join(others)} or {last}"
        raise TorneiError(f"cannot draw {path}: {why}a picture ends in {endings}")
    if not path.parent.is_dir():
        raise TorneiError(f"cannot write {path}: there is no folder {path.parent}")
