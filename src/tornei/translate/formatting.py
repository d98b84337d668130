"""Lets ruff tidy and format the generated Python."""

import json
import subprocess
import warnings

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from tornei.errors import LimitError, TorneiError

# Rewrites that keep the meaning of what we write, though ruff cannot know that of all code.
_TRUSTED = [
    *("F841", "RUF059"),  # Values that nothing reads.
    *("SIM102", "SIM103", "SIM108", "SIM201", "SIM202", "SIM208", "SIM210", "SIM211"),
    *("RET505", "RET507", "RET508"),  # No `else` after a jump.
]
_EXTREMES = ["PLR1730", "FURB136"]  # `max` and `min`, which compute each operand only once.
_SAFE = [
    *("F401", "F541", "PIE790", "PIE808", "PLR1711", "PLR5501", "RET501", "RUF010", "RUF046"),
    *("FURB105", "UP018", "UP034", "SIM114"),
]


def tidied(text: str, name: str, *, sort_imports: bool, use_extremes: bool) -> str:
    """Fix and format a module, and add `noqa` for what only the author can mend, as `x := x`."""
    _require_compilable(text, name)
    trusted = _TRUSTED + _EXTREMES * use_extremes
    rules = ",".join([*trusted, *_SAFE, *["I001"] * sort_imports])
    fixing = ["--fix-only", "--select", rules, "--config", f"lint.extend-safe-fixes={trusted}"]
    text = laid_out(_ruff(["check", *fixing], text))
    findings = json.loads(_ruff(["check", "--exit-zero", "--output-format", "json"], text))
    codes = sorted({finding["code"] for finding in findings})
    return f"# ruff: noqa: {', '.join(codes)}\n{text}" if codes else text


def laid_out(text: str) -> str:
    return _ruff(["format"], text)


def _require_compilable(text: str, name: str) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, name, "exec", dont_inherit=True)
    except (RecursionError, MemoryError):
        raise too_deep(name) from None
    except SyntaxError as error:
        if "too many" not in error.msg:  # CPython's limits have no code or class of their own.
            raise
        raise too_deep(name) from None


def too_deep(name: str) -> LimitError:
    return LimitError(
        f"{name} cannot be translated: Python allows only 20 nested loops in a function, 100 "
        "levels of indentation, and several hundred terms in an expression or arms in a chain of "
        "else-ifs"
    )


def _ruff(arguments: list[str], text: str) -> str:
    shared = ["--isolated", "--no-cache", "--quiet", "--target-version", "py311", "-"]
    done = subprocess.run(
        [find_ruff_bin(), *arguments, *shared], input=text, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise TorneiError(f"ruff could not format the translation: {done.stderr.strip()}")
    return done.stdout
