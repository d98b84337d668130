"""Lists the views and file formats, so that a command can check its options before it works."""

from pathlib import Path

from tornei.errors import TorneiError

VIEWS_OF_STEPS = ("bars", "calls")
VIEWS_OF_A_RUN = ("tournament", "order", *VIEWS_OF_STEPS)
VIEWS = (*VIEWS_OF_A_RUN, "decisions")
STILLS = (".svg", ".png", ".pdf", ".dot", ".gv")
REPLAY = ".html"


def check_output(path: Path, replay: bool = False) -> None:
    """Refuse a path whose extension or folder would make the drawing fail."""
    *others, last = known = STILLS + (REPLAY,) * replay
    if path.suffix.lower() not in known:
        why = "only a single run has a replay page; " * (path.suffix.lower() == REPLAY)
        endings = f"{', '.join(others)} or {last}"
        raise TorneiError(f"cannot draw {path}: {why}a picture ends in {endings}")
    if not path.parent.is_dir():
        raise TorneiError(f"cannot write {path}: there is no folder {path.parent}")
