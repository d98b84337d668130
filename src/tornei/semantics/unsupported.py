"""Names the units and routines of the original compilers that tornei does not run."""

from tornei.syntax import tree as syntax
from tornei.syntax.source import Unsupported

# Editors put these in every new program, which mostly uses nothing of them.
EMPTY_UNITS = frozenset({"classes", "cthreads", "types", "variants"})
HELPERS = frozenset(
    {"contains", "length", "split", "substring", "tointeger", "tolower", "tostring", "toupper"}
)

_NAMESPACES = frozenset({"fmx", "system", "vcl", "winapi"})
_UNITS = {
    "graphics": "wingraph ptcgraph graphabc",
    "classes": "contnrs fgl forms controls graphics generics.collections generics.defaults",
    "Turbo Vision": "app views drivers dialogs menus objects memory msgbox stddlg editors",
    "system calls": "windows messages wintypes winprocs wobjects owindows unix baseunix",
    "a part of Free Pascal's library": "dateutils character typinfo keyboard video",
}
_NAMES = {
    "classes": "tobject tlist tfplist tstrings tstringlist tstream tfilestream tmemorystream "
    "exception tclass tcomponent tpersistent",
    "use Int64 or a real type": "currency",
    "use a variant record": "variant",
    "use Val": "readstr",
    "use FillChar": "default",
    "use Copy": "slice setstring",
}


def without_namespace(name: syntax.Name) -> syntax.Name:
    """Return `Math` for `System.Math`, as Delphi's own units were called before they had dots."""
    namespace, dot, rest = name.text.partition(".")
    return syntax.Name(name.span, rest) if dot and namespace.lower() in _NAMESPACES else name


def refuse_unit(name: syntax.Name) -> None:
    if what := _heading_of(name, _UNITS):
        raise Unsupported(f"tornei does not run the unit {name.text} ({what})", name.span)


def refuse_name(name: syntax.Name) -> None:
    if what := _heading_of(name, _NAMES):
        raise Unsupported(f"tornei does not run {name.text} ({what})", name.span)


def _heading_of(name: syntax.Name, table: dict[str, str]) -> str | None:
    return next((heading for heading, keys in table.items() if name.key in keys.split()), None)
