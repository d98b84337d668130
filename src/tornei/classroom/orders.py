"""What the user asks of `check`. It holds for every file."""

from dataclasses import dataclass, field
from typing import Any

TIME_LIMIT = 20.0  # Seconds, for one file.


@dataclass(frozen=True)
class Orders:
    expect: Any = None  # The name of a task, or a subject. With none, nothing runs.
    input: str | None = None  # These four settle what would otherwise be worked out.
    results: str | None = None
    track: tuple[str, ...] = ()
    distinct: bool = False
    seed: int = 0
    timeout: float = TIME_LIMIT
    loading: dict[str, Any] = field(default_factory=dict)
