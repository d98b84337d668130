"""Saves and loads the results of solved games, in the user's data folder.

Each is a small JSON file of its own, with a name that no other has, written whole or not at all.
So a crash, a second game or a damaged file can cost no other result, and nothing needs a lock.
"""

import json
import re
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from tornei.errors import TorneiError, reason_of
from tornei.ports.hanoi import tower
from tornei.saving import save

FORMAT = 1
MAX_FILE_BYTES = 4096


@dataclass(frozen=True)
class SolvedGame:
    finished: datetime
    start: tuple[int, ...]
    moves: int
    minimum: int
    hints: int
    seconds: float

    @property
    def is_assisted(self) -> bool:
        return self.hints > 0

    def as_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "finished": self.finished.isoformat(),
            "start": _digits(self.start),
            "moves": self.moves,
            "minimum": self.minimum,
            "hints": self.hints,
            "seconds": self.seconds,
        }


def puzzle_name(start: tuple[int, ...]) -> str:
    return f"Tower of {len(start)}" if start == tower(len(start)) else f"Shuffled {_digits(start)}"


def minutes_and_seconds(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def best_times(results: list[SolvedGame]) -> dict[tuple[int, ...], SolvedGame]:
    """Return the fastest result without hints from each starting position."""
    unassisted = [result for result in results if not result.is_assisted]
    slowest_first = sorted(unassisted, key=lambda result: result.seconds, reverse=True)
    return {result.start: result for result in slowest_first}


def results_folder() -> Path:
    return user_data_path("tornei", appauthor=False) / "hanoi"


def save_result(result: SolvedGame) -> None:
    folder = results_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TorneiError(f"cannot make {folder}: {reason_of(error)}") from None
    name = f"{result.finished:%Y%m%d-%H%M%S}-{uuid.uuid4().hex}.json"
    save(folder / name, json.dumps(result.as_json(), indent=2) + "\n")


def load_results() -> tuple[list[SolvedGame], list[str]]:
    """Return the results, oldest first, and a sentence about each unreadable file."""
    results, faults = [], []
    for path in _result_files():
        try:
            results.append(_load(path))
        except TorneiError as error:
            faults.append(str(error))
    return sorted(results, key=lambda result: result.finished), faults


def _result_files() -> list[Path]:
    folder = results_folder()
    try:
        return sorted(path for path in folder.iterdir() if re.fullmatch(r"[^.].*\.json", path.name))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise TorneiError(f"cannot read {folder}: {reason_of(error)}") from None


def _load(path: Path) -> SolvedGame:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(MAX_FILE_BYTES))
        if fields["format"] > FORMAT:
            raise TorneiError(f"{path} is from a newer tornei: upgrade to read it")
        return _from_json(fields)
    except OSError as error:
        raise TorneiError(f"cannot read {path}: {reason_of(error)}") from None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise TorneiError(f"{path} is damaged, and was left out") from None


def _from_json(fields: dict[str, Any]) -> SolvedGame:
    counts = [fields[name] for name in ("moves", "minimum", "hints")]
    finished = datetime.fromisoformat(fields["finished"]).astimezone()
    if not (
        re.fullmatch("[123]+", fields["start"])
        and all(type(count) is int and count >= 0 for count in counts)
        and 0 <= fields["seconds"] < 1e9
    ):
        raise ValueError("a field is out of range")
    moves, minimum, hints = counts
    start = tuple(map(int, fields["start"]))
    return SolvedGame(finished.astimezone(UTC), start, moves, minimum, hints, fields["seconds"])


def _digits(position: tuple[int, ...]) -> str:
    return "".join(map(str, position))
