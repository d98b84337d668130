"""A program or a unit as one Python module."""

from __future__ import annotations

import sys

from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import TP7
from tornei.runtime.limits import DEEPEST_RECURSION
from tornei.semantics import tree, types
from tornei.translate.code import Lines, listed, string, suite
from tornei.translate.comments import as_docstring
from tornei.translate.spelling import declarations, functions
from tornei.translate.study.scopes import Scope
from tornei.translate.writer import HELPERS, Writer

_FILES = {"TextFile", "BinaryFile"}
_UNITS = {"system", "dos", "strings", "sysutils", "strutils"}
_SCREEN = {"crt", "wincrt", "printer"}
_READERS = {"read", "readln", "val", *_FILES, *_UNITS, *_SCREEN}
_CODED = {"dos_ord", "dos_chr", "dos_text", "char_range", "layout", *_FILES, *_UNITS, *_SCREEN}


def module_text(out: Writer) -> str:
    module = out.module
    docstring = as_docstring(out.comments.opening(module.source))
    out.function = main = functions.function_of(out, out.plan.scopes.bodies[module], None)
    if out.program.exit_procedure and module is out.program.modules[0]:
        out.sections.append([f"{out.homes.name[out.program.exit_procedure]} = None"])
    remarks, _ = declarations.declare(out, module.block)
    out.function, out.depth = main, 1
    body = functions.body_of(out, remarks, [])
    ending = _unit_ending(out, body) if module.is_unit else _program_ending(out, body)
    definitions = [line for section in out.sections for line in section]
    settings = _settings(out)
    parts = [docstring, *_imports(out), settings, definitions, ending]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _program_ending(out: Writer, body: Lines) -> Lines:
    body += out.comments.rest()
    if out.program.exit_procedure:
        body = [*suite("try", body), *suite("finally", _exit_procedures(out))]
    decorator = [f"@{out.imported(HELPERS, 'pascal_program')}"] if _needs_console(out) else []
    deep = out.plan.scopes.has_recursion()
    limit = [f"{out.attribute('sys', 'setrecursionlimit')}({DEEPEST_RECURSION:_})"] if deep else []
    guard = suite('if __name__ == "__main__"', [*limit, "main()"])
    return [*decorator, *suite("def main() -> None", body), *guard]


def _exit_procedures(out: Writer) -> Lines:
    assert out.program.exit_procedure
    pending = out.qualified(out.program.exit_procedure)
    holder = pending.rpartition(".")[0] or "sys.modules[__name__]"
    out.plain_imports |= set() if "." in pending else {"sys"}
    name = pending.rpartition(".")[2]
    return suite(f"while procedure_ := {pending}", [f"{holder}.{name} = None", "procedure_()"])


def _needs_console(out: Writer) -> bool:
    """Whether `print` must go through Pascal's Output, or there are files to close."""

    def needs(node: tree.Node) -> bool:
        if isinstance(node, tree.LibraryCall) and node.builtin.needs_host:
            return node.name not in ("Random", "Randomize", "ParamCount", "ParamStr", "Eof", "Eoln")
        if isinstance(node, tree.VariableRef):
            named = node.variable.library and node.variable.name not in (
                "Input",
                "Output",
                "RandSeed",
            )
            return bool(named) or (
                isinstance(node.type, types.File | types.Text) and not node.variable.library
            )
        return isinstance(node, tree.Read) and not node.checked

    return any(map(needs, out.plan.scopes.nodes))


def _unit_ending(out: Writer, body: Lines) -> Lines:
    made: Lines = []
    if out.plan.scopes.bodies[out.module].body:
        made += [*suite("def _initialise() -> None", body), "_initialise()"]
    else:
        made += [line for line in body if line.startswith("#")]
    if (scope := out.plan.scopes.endings[out.module]).body:
        made += [f"@{out.attribute('atexit', 'register')}", *_part(out, "_finalise", scope)]
    return made + out.comments.rest()


def _part(out: Writer, name: str, scope: Scope) -> Lines:
    out.function = functions.function_of(out, scope, None)
    return suite(f"def {name}() -> None", functions.body_of(out, {}, []))


def _settings(out: Writer) -> Lines:
    used, page, made = set(out.imports.get(HELPERS, ())), out.program.code_page, []
    if used & _READERS and out.program.dialect.name != TP7.name:
        made.append(out.helper("use_dialect", string(out.program.dialect.name)).text)
    saved_as = out.program.main.source.encoding
    old_files = used & _FILES and not saved_as.startswith(("utf", "ascii"))
    if (used & _CODED - _SCREEN and page.name != CodePage().name) or old_files:
        encoding = [f"saved_as={string(saved_as)}"] if old_files else []
        made.append(out.helper("use_code_page", string(page.name), *encoding).text)
    return made


def _imports(out: Writer) -> list[Lines]:
    """In the groups and the order that isort would give them."""
    units = [out.homes.module_name[each] for each in out.program.modules if each.is_unit]
    starting = [
        out.homes.module_name[each] for each in out.module.uses if _does_anything(out, each)
    ]
    ours = [name for name in units if name in out.plain_imports or name in starting]
    standard = [f"import {each}" for each in sorted(out.plain_imports - {*units})]
    standard += [_from(out, each) for each in sorted(out.imports) if each in _standard(out)]
    own = [f"import {name}" + "  # noqa: F401" * (name not in out.plain_imports) for name in ours]
    groups = [[_from(out, each)] for each in ("__future__",) if each in out.imports]
    return [*groups, standard, [_from(out, HELPERS)] * (HELPERS in out.imports), own]


def _standard(out: Writer) -> set[str]:
    return {each for each in out.imports if each.partition(".")[0] in sys.stdlib_module_names} - {
        "__future__"
    }


def _does_anything(out: Writer, unit: tree.Module, seen: tuple[tree.Module, ...] = ()) -> bool:
    inner = (_does_anything(out, each, (*seen, unit)) for each in unit.uses if each not in seen)
    return bool(unit.block.body or unit.finalization) or any(inner)


def _from(out: Writer, module: str) -> str:
    imported = sorted(out.imports.get(module, {}).items())
    each = (name if name == ours else f"{name} as {ours}" for name, ours in imported)
    return f"from {module} import {listed(each)}"
