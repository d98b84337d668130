"""Files that both sides of `verify` find in place of the user's own, as `--file` gives them."""

from collections.abc import Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.runtime.files.backups import backups_folder
from tornei.saving import save


class GivenFile(NamedTuple):
    content: bytes
    path: Path | None = None  # Where a user can find it.

    @classmethod
    def kept(cls, name: str, content: bytes) -> "GivenFile":
        """Save a file that tornei made up, so that a command can name it."""
        folder = backups_folder().with_name("differences") / sha256(content).hexdigest()[:10]
        save(path := folder / Path(name).name, content, makes_folder=True)
        return cls(content, path)


def given_files(paths: Mapping[str, str | PathLike[str]]) -> dict[str, GivenFile]:
    """Read the file for each name that the programs know it by."""
    for name, path in paths.items():
        if Path(name).is_absolute() or ".." in Path(name).parts or Path(name).is_dir():
            raise TorneiError(f"--file takes the name of a file in the current folder, not {name}")
        if not Path(path).is_file():
            raise TorneiError(f"--file names {path}, and there is no such file")
    return {
        Path(name).as_posix(): GivenFile(Path(path).read_bytes(), Path(path))
        for name, path in paths.items()
    }
