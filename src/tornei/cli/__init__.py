"""The `tornei` command. Only this folder prints or exits.

Each subcommand is the `command` of the module that has its name, and is imported when it is used.
"""

import gc
import io
import re
import sys
from importlib import import_module
from typing import Any

import click

from tornei import __version__
from tornei.errors import TorneiError, printable, reason_of, suggestion

COMMANDS = (
    "demo",
    "run",
    "restore",
    "trace",
    "explore",
    "verify",
    "check",
    "translate",
    "weigh",
    "life",
    "hanoi",
)
TROUBLE = 2
INTERRUPTED = 130
_LOOSE_VALUES = re.compile(r"--input[=\0][^\0]*\0(-?\d|\?)")  # As in --input 3 2 4.


class Commands(click.Group):
    """Loads a subcommand on demand, and turns the user's errors into a sentence and a code."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click would take `--input "?*8"` for a pattern of file names.
        return super().main(*arguments, windows_expand_args=False, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"tornei.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            is_file = "." in args[0]
            advice = f": try `tornei run {args[0]}`" if is_file else suggestion(args[0], COMMANDS)
            ctx.fail(printable(f"there is no command {args[0]}{advice}"))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        has_loose_values = _LOOSE_VALUES.search("\0".join(ctx.args))
        try:
            return super().invoke(ctx)
        except TorneiError as error:
            remark(str(error))
            if has_loose_values:
                remark('Several values of --input need quotes, as in --input "3 2 4".')
            ctx.exit(TROUBLE)
        except BrokenPipeError:
            raise  # The reader has had enough, and click leaves quietly.
        except OSError as error:
            remark(f"{error.filename or 'cannot go on'}: {reason_of(error)}")
            ctx.exit(TROUBLE)
        except MemoryError:
            remark("the computer has no more memory to give")
            ctx.exit(TROUBLE)
        except KeyboardInterrupt:
            remark("\nInterrupted.")
            ctx.exit(INTERRUPTED)


def remark(text: str) -> None:
    """Say something that is not a result, on standard error."""
    click.echo(printable(text), err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tornei")
def main() -> None:
    """Run Turbo Pascal, see every comparison that it makes, and prove a Python port equal to it."""
    # At its usual pace the collector spends a tenth of a short command on modules and parse tables.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe a code page that has no box lines.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
