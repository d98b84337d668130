"""Writes a program or a unit as one Python module."""

from tornei.ir import tree, types
from tornei.ir.symbols import Routine, Variable
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import TP7
from tornei.runtime.limits import DEEPEST_RECURSION
from tornei.translate.code import Lines, call, string, suite
from tornei.translate.codegen import copies, declarations, functions
from tornei.translate.comments import as_docstring
from tornei.translate.imports import import_groups, units_of
from tornei.translate.local_names import function_of
from tornei.translate.writer import HELPERS, TextWriter

_FILES = {"TextFile", "BinaryFile"}
_UNITS = {"system", "dos", "strings", "sysutils", "strutils", "printer", "system3", "turbo3"}
_NEED_THE_DIALECT = {"read", "readln", "val", "fpc_math", *_FILES, *_UNITS}
_TEXT = {"dos_ord", "dos_chr", "dos_text", "char_range", "char_at", "with_char"}
_NEED_THE_PAGE = {"layout", *_TEXT, *_FILES, *_UNITS}
# These use the Host, but write nothing to the screen or the disk.
_RANDOMNESS = {"Random", "Randomize", "RandSeed"}
_QUIET = {*_RANDOMNESS, "ParamCount", "ParamStr", "Eof", "Eoln", "Input", "Output"}
_WRITING = {"PutComponent", "StartPage"}  # These may write to Output, beside `print`.


def module_texts(writers: dict[tree.Module, TextWriter]) -> dict[tree.Module, str]:
    """Write each module. One may add methods to the classes of those before it."""
    drafts = {module: _draft(out) for module, out in writers.items()}
    placement = next(iter(writers.values())).placement
    for record, kind in placement.methods:  # It grows, as a record's fields may be records.
        copies.add_method(writers[placement.module[record]], record, kind)
    return {module: _text(writers[module], *draft) for module, draft in drafts.items()}


def _draft(out: TextWriter) -> tuple[Lines, Lines]:
    """Write a module's definitions into `out`, and return what comes before and after them."""
    module = out.module
    docstring = as_docstring(out.comments.opening(module.source))
    out.function = main = function_of(out, out.plan.scopes.bodies[module])
    if out.program.exit_procedure and module is out.program.modules[0]:
        out.sections.append([f"{out.placement.name[out.program.exit_procedure]} = None"])
    remarks = _declare(out)
    out.function, out.depth = main, 1
    body = functions.body_of(out, remarks, [])
    return docstring, _unit_ending(out, body) if module.is_unit else _program_ending(out, body)


def _text(out: TextWriter, docstring: Lines, ending: Lines) -> str:
    settings, imports = _settings(out), import_groups(out)
    definitions = [line for section in out.sections + out.last_sections for line in section]
    parts = [docstring, *imports, settings, definitions, ending]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _declare(out: TextWriter) -> functions.Remarks:
    symbols = out.module.block.declared
    public = {symbol for symbol in out.module.exported if not isinstance(symbol, Routine)}
    count = max((at for at, symbol in enumerate(symbols, 1) if symbol in public), default=0)
    opening, _ = declarations.declare(out, symbols[:count])
    out.end_interface()
    closing, _ = declarations.declare(out, symbols[count:])
    return opening | closing


def _program_ending(out: TextWriter, body: Lines) -> Lines:
    body += out.comments.rest()
    if out.program.exit_procedure:
        body = _with_exit_procedures(out, body, out.program.exit_procedure)
    needs_console = any(map(_needs_console, out.plan.scopes.nodes))
    decorator = [f"@{out.turbo('pascal_program')}"] if needs_console else []
    deep = out.plan.scopes.calls.has_recursion()
    limit = [f"{out.attribute('sys', 'setrecursionlimit')}({DEEPEST_RECURSION:_})"] if deep else []
    guard = suite('if __name__ == "__main__"', [*limit, "main()"])
    starting = _unit_initialisations(out) if out.plan.has_circular_units else []
    return [*starting, *decorator, *suite("def main() -> None", body), *guard]


def _unit_initialisations(out: TextWriter) -> Lines:
    lines: Lines = []
    for unit in units_of(out):
        name = out.placement.module_name[unit]
        if out.plan.scopes.bodies[unit].body:
            lines.append(call(out.attribute(name, "_initialise")).text)
        if out.plan.scopes.endings[unit].body:
            finalise = out.attribute(name, "_finalise")
            lines.append(call(out.attribute("atexit", "register"), finalise).text)
    return lines


def _with_exit_procedures(out: TextWriter, body: Lines, exit_procedure: Variable) -> Lines:
    pending, procedure = out.qualified(exit_procedure), out.temporary("procedure")
    chain = suite(f"while {procedure} := {pending}", [f"{pending} = None", f"{procedure}()"])
    ours = [] if "." in pending else [f"global {pending}"]
    out.sections.append(suite("def _run_exit_procedures() -> None", ours + chain))
    halted: Lines = []
    if any(variable.name == "ExitCode" for variable in out.program.library_variables):
        noting = f"{out.turbo('system')}.exit_code = _halt.code or 0"
        halted = suite("except SystemExit as _halt", [noting])
    return [*suite("try", body), *halted, *suite("finally", ["_run_exit_procedures()"])]


def _needs_console(node: tree.Node) -> bool:
    """Tell whether `print` must go through Pascal's Output, or a file may need closing."""
    match node:
        case tree.LibraryCall():
            return node.name in _WRITING or (node.builtin.needs_host and node.name not in _QUIET)
        case tree.VariableRef(variable=variable) if variable.library:
            return variable.name not in _QUIET
        case tree.Read():
            # Output turns a line end that was read as #13 #10 back into what the input had.
            by_character = any(isinstance(store.target.type, types.Char) for store in node.stores)
            return not node.checked or (by_character and not node.pause)
    return isinstance(getattr(node, "type", None), types.File | types.Text)


def _unit_ending(out: TextWriter, body: Lines) -> Lines:
    lines, starts_itself = Lines(), not out.plan.has_circular_units
    if out.plan.scopes.bodies[out.module].body:
        lines += suite("def _initialise() -> None", body) + ["_initialise()"] * starts_itself
    else:
        lines += [line for line in body if line.startswith("#")]
    if (scope := out.plan.scopes.endings[out.module]).body:
        lines += [f"@{out.attribute('atexit', 'register')}"] if starts_itself else []
        out.function = function_of(out, scope)
        lines += suite("def _finalise() -> None", functions.body_of(out, {}, []))
    return lines + out.comments.rest()


def _settings(out: TextWriter) -> Lines:
    used, page, lines = set(out.imports.get(HELPERS, ())), out.program.code_page, []
    if used & _NEED_THE_DIALECT and out.program.dialect.name != TP7.name:
        lines.append(out.helper("use_dialect", string(out.program.dialect.name)).text)
    for_files = [] if page.saved_as.startswith("utf") else [f"saved_as={string(page.saved_as)}"]
    for_files = for_files + ["uses_codes=True"] * page.uses_codes if used & _FILES else []
    if (used & _NEED_THE_PAGE and page.name != CodePage().name) or for_files:
        lines.append(out.helper("use_code_page", string(page.name), *for_files).text)
    return lines
