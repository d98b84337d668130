"""The base class of file variables, each of which has a name and is open or closed."""

from __future__ import annotations

import errno
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tornei.errors import TorneiError
from tornei.runtime.errors import InOutError

if TYPE_CHECKING:
    from tornei.runtime.host import Host

_ERROR_CODES = {
    errno.ENOENT: 2,
    errno.ENOTDIR: 3,
    errno.ENAMETOOLONG: 3,
    errno.EMFILE: 4,
    errno.EXDEV: 17,
    errno.EIO: 101,
    errno.ENOSPC: 101,
    errno.EFBIG: 101,
}


def as_in_out_error(error: OSError, name: str) -> InOutError:
    return InOutError(_ERROR_CODES.get(error.errno or 0, 5), f"'{name}'")


@contextmanager
def in_out_errors(name: str) -> Iterator[None]:
    """Turn the system's errors about this file into Pascal's."""
    try:
        yield
    except OSError as error:
        raise as_in_out_error(error, name) from None


def never_written() -> InOutError:
    advice = "a file on the disk must be listed in the program's heading"
    return InOutError(102, f"Reset needs a Rewrite before it, and {advice}")


class File(ABC):
    name: str | None = None  # As the user would read it. None until Assign.

    @property
    @abstractmethod
    def is_open(self) -> bool: ...

    @abstractmethod
    def _release(self) -> None:
        """Write out what is pending, and be closed even if that fails."""

    @abstractmethod
    def spill(self) -> None:
        """Pass on the output that has been gathered."""

    def assign(self, host: Host, name: str) -> None:
        self._close_if_open(host)
        self.name = host.code_page.to_user(name)

    def assigned_name(self) -> str:
        if self.name is None:
            raise InOutError(102, "Assign must give the file a name first")
        return self.name

    def is_nameless(self, host: Host) -> bool:
        """Tell whether this is one of ISO's local files, which are kept in memory."""
        return self.name is None and host.dialect.has_standard_files

    def close(self, host: Host) -> None:
        if not self.is_open:
            raise self._not_open()
        self._close_if_open(host)

    def abandon(self, host: Host) -> None:
        """Close the file as the run ends, when the program can no longer be told of a failure."""
        try:
            self._close_if_open(host)
        except InOutError as error:
            raise TorneiError(f"cannot finish writing {error.detail}") from None

    def _close_if_open(self, host: Host) -> None:
        host.open_files.pop(self, None)
        if self.is_open:
            self._release()

    def _not_open(self) -> InOutError:
        return InOutError(103, f"'{self.name}'" if self.name else "")
