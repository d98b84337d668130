"""Compiler directives: switches, conditional compilation, included files and `{$mode}`.

Others, such as `{$M}`, change no result and are ignored.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tornei.syntax.source import MAX_SOURCE_BYTES, CompileError, Source, Span, Unsupported
from tornei.syntax.switches import LEFT_OUT, Switches, SwitchHistory
from tornei.syntax.tokens import Lexicon

FindInclude = Callable[[str, Span], Source]
Evaluate = Callable[[str, set[str], Span], bool]  # The condition of an {$IF}, given the defines.

MAX_INCLUDE_DEPTH = 16
MAX_INCLUSIONS = 1_000

_NAME_AND_ARGUMENT = re.compile(r"([A-Za-z_]*)\s*(.*)", re.DOTALL)
_JOINED_INCLUDE = re.compile(r"[Ii]((?:\w:)?\w+\.\w+)\s*")  # Turbo Pascal 3 needed no space.
_SWITCH_LIST = re.compile(r"([A-Z][-+](?:\s*,\s*[A-Z][-+])*)(?:\s*,\s*(.*))?", re.DOTALL)
_ON_IN_TURBO_PASCAL = frozenset("ADEIJLSVXY")
_ON_IN_FREE_PASCAL = frozenset("GIJVX")
_LONG_SWITCHES = {
    "ASSERTIONS": "C",
    "BOOLEVAL": "B",
    "EXTENDEDSYNTAX": "X",
    "IOCHECKS": "I",
    "LONGSTRINGS": "H",
    "OPENSTRINGS": "P",
    "OVERFLOWCHECKS": "Q",
    "RANGECHECKS": "R",
    "TYPEDADDRESS": "T",
    "VARSTRINGCHECKS": "V",
    "WRITEABLECONST": "J",
}
_SIZE_SWITCHES = {"A": "A", "ALIGN": "A", "PACKRECORDS": "A"}
_SIZE_SWITCHES |= {"Z": "Z", "MINENUMSIZE": "Z", "PACKENUM": "Z", "PACKSET": "PACKSET"}
_SIZES = {"-": 1, "OFF": 1, "+": 4, "ON": 4} | {str(size): size for size in (1, 2, 4, 8, 16, 32)}
_MODES = ("tp", "fpc", "objfpc", "delphi")


class OtherMode(Unsupported):
    """A {$mode} names a language that the dialect in use does not cover. Another dialect may."""

    def __init__(self, mode: str, span: Span) -> None:
        super().__init__(f"tornei runs only the modes {', '.join(_MODES)} in this dialect", span)
        self.mode = mode

    def __reduce__(self) -> tuple[object, ...]:
        return Unsupported, self.args


@dataclass
class _Conditional:
    span: Span
    active: bool
    settled: bool  # Whether no later branch can be taken.


class Directives:
    """The state that directives build up while one module is scanned."""

    def __init__(self, lexicon: Lexicon, find: FindInclude, evaluate: Evaluate) -> None:
        self.history = SwitchHistory()
        self.mode: str | None = None
        self.active = True  # False in text that a condition leaves out.
        self._defines, self._own_modes = set(lexicon.defines), lexicon.modes
        self._find_include = find
        self._evaluate = evaluate
        self._switches: Switches = {}
        self._pushed: list[Switches] = []
        self._conditionals: list[_Conditional] = []
        self._includers: list[Source] = []
        self._inclusions = self._included_size = 0

    @property
    def nests_comments(self) -> bool:
        return self.mode in ("fpc", "objfpc")

    def obey(self, text: str, span: Span) -> Source | None:
        """Act on a directive's text after the `$`, and return the file that it includes, if any."""
        name, argument = _split(text)
        if name in ("IF", "IFDEF", "IFNDEF", "IFOPT", "ELSE", "ELSEIF", "ENDIF", "IFEND"):
            self._branch(name, argument, span)
        elif not self.active:
            pass
        elif switches := _switches(text):
            self._set({**self._switches, **switches}, span.source, span.end)
        elif name in ("I", "INCLUDE"):
            return self._included(argument, span)
        elif joined := _JOINED_INCLUDE.fullmatch(text):
            return self._included(joined[1], span)
        else:
            self._obey_other(name, argument, span)
        return None

    def obey_in_assembly(self, text: str, span: Span) -> None:
        """An `asm` statement is one token, so what a condition leaves out of it is only noted."""
        if _split(text)[0] not in ("I", "INCLUDE"):
            self.obey(text, span)
            self._set({**self._switches, LEFT_OUT: not self.active}, span.source, span.end)

    def end_assembly(self, span: Span) -> None:
        if self._switches.get(LEFT_OUT):
            self._set({**self._switches, LEFT_OUT: False}, span.source, span.end)

    @contextmanager
    def including(self, included: Source, span: Span) -> Iterator[None]:
        """Carry the switches into an included file, and back out."""
        self._includers.append(span.source)
        self._set(self._switches, included, 0)
        yield
        self._set(self._switches, self._includers.pop(), span.end)

    def check_all_closed(self) -> None:
        if self._conditionals:
            raise CompileError("this condition has no {$ENDIF}", self._conditionals[-1].span)

    def _set(self, switches: Switches, source: Source, offset: int) -> None:
        self._switches = switches
        self.history.record(source, offset, switches)

    def _obey_other(self, name: str, argument: str, span: Span) -> None:
        match name:
            case "DEFINE" if ":=" in argument:
                raise Unsupported("tornei does not expand macros", span)
            case "DEFINE":
                self._defines.add(_symbol(argument))
            case "UNDEF":
                self._defines.discard(_symbol(argument))
            case "MODE" if _symbol(argument) in self._own_modes:
                pass
            case "MODE" if _symbol(argument) not in _MODES:
                raise OtherMode(_symbol(argument), span)
            case "MODE":
                self._enter_mode(_symbol(argument), span)
            case "ZEROBASEDSTRINGS" if _is_on(argument):
                raise Unsupported("tornei counts the characters of a string only from 1", span)
            case "BITPACKING" if _is_on(argument):
                raise Unsupported("tornei does not pack fields into single bits", span)
            case "PUSH":
                self._pushed.append(self._switches)
            case "POP" if self._pushed:
                self._set(self._pushed.pop(), span.source, span.end)
            case "ERROR" | "FATAL":
                raise CompileError(f"the source refuses to be compiled: {argument[:200]}", span)

    def _enter_mode(self, mode: str, span: Span) -> None:
        """Switch to a mode, which has its own kind of string whatever {$H} said before it."""
        self.mode = mode
        self._defines.update([] if mode == "fpc" else [f"fpc_{mode}"])
        self._set({**self._switches, "H": mode == "delphi"}, span.source, span.end)

    def _is_set(self, name: str) -> bool:
        letter = _LONG_SWITCHES.get(name, name)
        by_default = _ON_IN_FREE_PASCAL if "fpc" in self._defines else _ON_IN_TURBO_PASCAL
        return bool(self._switches.get(letter, letter in by_default))

    def _branch(self, name: str, argument: str, span: Span) -> None:
        if name in ("IF", "IFDEF", "IFNDEF", "IFOPT"):
            self._conditionals.append(_Conditional(span, active=False, settled=not self.active))
        elif not self._conditionals:
            raise CompileError(f"this {{${name}}} has no {{$IFDEF}} before it", span)
        if name in ("ENDIF", "IFEND"):
            self._conditionals.pop()
        else:
            innermost = self._conditionals[-1]
            innermost.active = not innermost.settled and self._holds(name, argument, span)
            innermost.settled |= innermost.active
        self.active = not self._conditionals or self._conditionals[-1].active

    def _holds(self, name: str, argument: str, span: Span) -> bool:
        match name:
            case "IFDEF" | "IFNDEF":
                return (_symbol(argument) in self._defines) == (name == "IFDEF")
            case "IFOPT":
                switch, state = _split(argument)
                return self._is_set(switch) == _is_on(state)
            case "IF" | "ELSEIF":
                return self._evaluate(argument, self._defines, span)
        return True

    def _included(self, argument: str, span: Span) -> Source:
        if argument.startswith("%"):
            raise Unsupported("tornei does not insert facts about the compilation", span)
        if not argument.strip("'"):
            raise CompileError("{$I} needs a file name, or `+` or `-` straight after the I", span)
        name = argument.split("'")[1] if argument[0] == "'" else argument.split()[0]
        included = self._find_include(name, span)
        self._check_inclusion(included, span)
        return replace(included)  # A new identity, which SwitchHistory relies on.

    def _check_inclusion(self, included: Source, span: Span) -> None:
        self._inclusions += 1
        self._included_size += len(included.text)
        # Depth is the test for recursion, because {$IFNDEF} can end a file's inclusion of itself.
        if len(self._includers) == MAX_INCLUDE_DEPTH:
            repeats = any(included.name == source.name for source in self._includers)
            fault = f"{included.name} includes itself" if repeats else "includes nest too deeply"
            raise CompileError(f"{fault}: the limit is {MAX_INCLUDE_DEPTH} levels", span)
        if self._inclusions > MAX_INCLUSIONS or self._included_size > MAX_SOURCE_BYTES:
            limit = f"{MAX_INCLUSIONS:,} files and {MAX_SOURCE_BYTES:,} characters"
            raise CompileError(f"too much is included: the limit is {limit}", span)


def _split(text: str) -> tuple[str, str]:
    found = _NAME_AND_ARGUMENT.match(text)
    assert found, "the pattern matches any text"
    return found[1].upper(), found[2].strip()


def _symbol(argument: str) -> str:
    return re.split(r"\W", argument, maxsplit=1)[0].lower()


def _is_on(state: str) -> bool:
    return state.upper().startswith(("ON", "+"))


def _switches(text: str) -> Switches:
    """Read the switches in a directive such as `R+,Q-`, `RANGECHECKS ON` or `PACKRECORDS 1`."""
    if not (listed := _SWITCH_LIST.match(text.upper())):
        return _named_switch(*_split(text))
    settings = [*re.findall(r"(\w)([-+])", listed[1]), _split(listed[2] or "")]
    return {key: value for pair in settings for key, value in _named_switch(*pair).items()}


def _named_switch(name: str, argument: str) -> Switches:
    if name in _LONG_SWITCHES:
        return {_LONG_SWITCHES[name]: _is_on(argument)}
    if letter := _SIZE_SWITCHES.get(name):
        usual = {"Z": 4, "PACKSET": 32}.get(letter, 0)  # For DEFAULT, NORMAL, FIXED and C.
        size = _SIZES.get(argument.upper(), usual)
        return {letter: size != 1, f"{letter} bytes": size}
    return {name: argument == "+"} if len(name) == 1 and argument in ("+", "-") else {}
