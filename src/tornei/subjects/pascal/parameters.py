"""Chooses the form of each parameter of a routine, from its type and from how it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from tornei.errors import TorneiError
from tornei.inputs.shapes import Fixed, Group
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.program import Program
from tornei.program.values import is_a_file, is_sized_at_run_time, name_key
from tornei.subjects import callbacks, lent, lent_files
from tornei.subjects.pascal import forms, untyped
from tornei.subjects.pascal.forms import Form, built

_LONGEST_FILE = 25
_LOOKS_AT_A_FILE = {"Eof", "Eoln", "SeekEof", "SeekEoln", "Reset"}


@dataclass
class Parameters:
    program: Program
    routine: Routine
    nodes: list[tree.Node]
    named_types: Mapping[str, str]  # What `--as` says, by the keys of the names.
    _forms: dict[Variable, Form] = field(default_factory=dict)

    def form_of(self, variable: Variable, group: Group | None = None) -> Form:
        """Return the form of a parameter or a global. Its `group` may be nil or name a routine."""
        match group and group.entries:
            case [Fixed(text=word, quoted=False)] if named := self._named(variable, word):
                return replace(named, plain=types.Enumeration(0, 0, 1, {0: word}))
        if variable not in self._forms:
            self._forms[variable] = self._form(variable)
        return self._forms[variable]

    def type_of(self, variable: Variable) -> types.Type:
        """Return the declared type, or the one behind it if that is no type at all."""
        if not untyped.is_untyped(variable.type):
            return variable.type
        if (text := self.named_types.get(name_key(variable.name))) is None:
            return untyped.type_in_use(variable, self.nodes)
        type_ = untyped.type_named(text, self.program)
        if isinstance(variable.type, types.Pointer) and isinstance(type_, types.Pointer):
            type_ = type_.target or type_
        if isinstance(type_, types.Array) and is_sized_at_run_time(type_) and type_.name:
            type_ = types.OpenArray(type_.element)
        is_routine = isinstance(type_, types.Signature) and isinstance(variable.type, types.Pointer)
        if not is_routine and not untyped.has_only_bytes(type_):
            raise TorneiError(f"--as has {text}, whose bytes would mean nothing to a port")
        return type_

    def is_changed_in_place(self, parameter: Variable) -> bool:
        """Tell whether a call has results in what this leads to, although it is not assigned."""
        if isinstance(type_ := self.type_of(parameter), types.Signature):
            return type_.result is None and parameter.mode is not Mode.VAR
        if parameter.mode is Mode.VAR:
            return isinstance(parameter.type, types.Untyped) or is_a_file(type_)
        return forms.has_a_pointer(parameter.type) and self.routine.effects.writes_elsewhere

    def _named(self, variable: Variable, word: str) -> Form | None:
        if not isinstance(variable.type, types.Pointer | types.Signature):
            return None
        if word.lower() == "nil":
            return forms.constant(None)
        if not isinstance(signature := self.type_of(variable), types.Signature):
            return None
        if word.lower() in callbacks.choices_for(signature).members.values():
            return None
        routine = self.program.find_routine(word)
        if routine.signature.describe() != signature.describe():
            raise TorneiError(f"--input has {word} for {variable.name}, a {signature.describe()}")
        named = callbacks.Named(routine, self.program, signature is not variable.type)
        return Form(signature, built(lambda _: named), f"no proof reads the code of {word}")

    def _form(self, variable: Variable) -> Form:
        type_, program = self.type_of(variable), self.program
        is_cast = type_ is not variable.type
        match type_:
            case types.Signature():
                return forms.form_of_routine(type_, program, variable.name, as_pointer=is_cast)
            case _ if is_cast:
                is_guess = name_key(variable.name) not in self.named_types
                gap = f"{variable.name} was taken as {type_}, for want of --as" * is_guess
                made = built(partial(lent.Bytes, type_, program))
                form = Form(type_, made, gap, has_a_count=isinstance(type_, types.OpenArray))
                return forms.with_plain_parts(form, program)
            case types.Pointer(target=types.CHAR):
                return Form(types.SHORT_STRING, built(partial(lent.Characters, program)))
            case types.Pointer():
                return forms.form_of_pointer(type_, program)
            case types.Text():
                return self._text(variable)
            case types.File():
                made = built(partial(lent_files.Elements, type_, program))
                gap = f"{variable.name} is always open at its start"
                form = Form(types.OpenArray(type_.element or types.BYTE), made, gap, _LONGEST_FILE)
                return forms.with_plain_parts(form, program)
        return forms.form_of_variable(type_, program)

    def _text(self, file: Variable) -> Form:
        """Open a Text to be read if the routine reads it, with the kind of line that it reads."""
        holders, gap = untyped.holders_of(file, self.nodes), f"{file.name} is only opened one way"
        reads = [
            node
            for node in self.nodes
            if isinstance(node, tree.Read) and node.file and tree.variable_of(node.file) in holders
        ]
        is_looked_at = any(
            node.name in _LOOKS_AT_A_FILE and not holders.isdisjoint(map(tree.variable_of, given))
            for node in self.nodes
            if isinstance(node, tree.LibraryCall) and (given := node.arguments)
        )
        if not reads and not is_looked_at:
            empty = built(lambda _: lent_files.Lines(self.program, None))
            return replace(forms.constant(None, gap), made=empty)
        read = [store.target.type for node in reads for store in node.stores]
        numbers = [type_ for type_ in read if isinstance(type_, types.Number)]
        line = min(numbers, key=lambda t: isinstance(t, types.Real), default=types.SHORT_STRING)
        made = built(partial(lent_files.Lines, self.program))
        return Form(types.OpenArray(line), made, f"{file.name} has only short texts", _LONGEST_FILE)
