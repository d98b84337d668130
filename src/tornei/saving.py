"""Writes the files that a user asks for, whole or not at all, and spells results as JSON."""

import os
import shutil
from pathlib import Path

from tornei.errors import TorneiError, reason_of


def json_text(value: object) -> str:
    """Spell a result as JSON. That has no infinite number and no NaN, so they become strings."""
    import json

    finite = json.loads(json.dumps(value), parse_constant=str)
    text = json.dumps(finite, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace").decode()  # A file's name may have stray bytes.


def save(path: Path, content: str | bytes, *, makes_folder: bool = False) -> None:
    """Replace `path` with `content`. A failure or a crash leaves what was there."""
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        if makes_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise TorneiError(f"cannot write {path}: {reason_of(error)}") from None
    finally:
        if draft.exists():
            draft.unlink()
