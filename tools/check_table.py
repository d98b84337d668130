"""Hold `tornei check` to a table of programs that are known to be right or wrong.

    python tools/check_table.py TABLE CLONES [--at-least 0.9] [--all]

TABLE is tab-separated, with the columns repo, commit, path, expect and label (right or wrong), and
perhaps values. A model in `expect`, such as models.py:gcd, is a file beside the table.
CLONES has a git clone of each repository, in a folder named owner+name. It fails if any program
gets the opposite of its label, or if too few get theirs.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from tornei.classroom.checking import check
from tornei.classroom.table import notes

LABELS = {"proved": "right", "tested": "right", "differs": "wrong"}


def source(entry: dict[str, str], clones: Path) -> bytes:
    clone = clones / entry["repo"].replace("/", "+")
    git_dir = min(clone.rglob("HEAD"), key=lambda head: len(head.parts)).parent
    blob = f"{entry['commit']}:{entry['path']}"
    return subprocess.check_output(["git", f"--git-dir={git_dir}", "cat-file", "blob", blob])


def unpack(entries: list[dict[str, str]], clones: Path, folder: Path) -> dict[tuple, dict]:
    """Give, for each exercise and range, the entry of each file."""
    exercises: dict[tuple, dict] = defaultdict(dict)
    for number, entry in enumerate(entries):
        file = folder / str(number) / Path(entry["path"]).name
        file.parent.mkdir()
        file.write_bytes(source(entry, clones))
        exercises[entry["expect"], entry.get("values") or None][file] = entry
    return exercises


def outcome(status: str, label: str) -> str:
    if status not in LABELS:
        return status
    return "labelled" if LABELS[status] == label else "MISTAKEN"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("table", type=Path)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--at-least", type=float, default=0.9, metavar="SHARE")
    parser.add_argument("--all", action="store_true", help="also list those that get their label")
    arguments = parser.parse_args()
    with arguments.table.open(encoding="utf-8") as table:
        entries = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        exercises = unpack(entries, arguments.clones, Path(folder))
        start = time.perf_counter()
        for (expect, values), files in exercises.items():
            model = arguments.table.parent / expect
            rows = check(files, str(model) if ".py:" in expect else expect, values=values).rows
            for row, entry in zip(rows, files.values(), strict=True):
                tally[result := outcome(row.status, entry["label"])] += 1
                if arguments.all or result != "labelled":
                    said = filter(None, [*notes(row), row.advice])
                    print(result, entry["label"], row.status, entry["path"], *said, sep="\t")
    print(f"{dict(tally)} in {time.perf_counter() - start:.1f} s")
    is_enough = tally["labelled"] >= arguments.at_least * len(entries)
    return int(not is_enough or tally.keys() - {"labelled", "unclear"} != set())


if __name__ == "__main__":
    sys.exit(main())
