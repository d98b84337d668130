"""Walks calls of functions, classes and generators, and finds attributes."""

from __future__ import annotations

import ast
import dataclasses
import inspect
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from enum import EnumType
from functools import _lru_cache_wrapper, partial
from pathlib import Path
from types import FunctionType, MemberDescriptorType, ModuleType

from tornei.program.values import Record, name_key
from tornei.runtime.memory import Tracked
from tornei.symbolic import trusted
from tornei.symbolic.model.values import Choice, Symbolic, Unmodelled, Value, options_of
from tornei.symbolic.terms.term import Term
from tornei.symbolic.walkers.python import (
    containers,
    expressions,
    helpers,
    iteration,
    models,
    natives,
    statements,
)
from tornei.symbolic.walkers.python.frames import PRIMITIVES, Frame, Primitive
from tornei.symbolic.walkers.python.objects import (
    Closure,
    Instance,
    Method,
    NotPlain,
    Object,
    is_frozen,
    is_library,
    is_plain_class,
    require_usual_operators,
)
from tornei.symbolic.walkers.python.sources import Definition, definition_of, scope_of

Named = dict[str, Value]

# Their Python is walked as a port's is. Any other function of the library needs a model.
_WALKED = ("tornei.", "calendar", "bisect")


def call(
    frame: Frame, function: Value, arguments: Sequence[Value], named: Named | None = None
) -> Value:
    named = named or {}
    match function:
        case Closure():
            return _invoke(function, arguments, named)
        case Method(inner, receiver):
            return call(frame, inner, [receiver, *arguments], named)
        case Choice():
            return frame.machine.split(function, lambda one: call(frame, one, arguments, named))
        case partial(func=inner, args=first, keywords=keywords):
            given = {name: frame.heap.imported(value) for name, value in keywords.items()}
            return call(frame, inner, [*map(frame.heap.imported, first), *arguments], given | named)
        case _lru_cache_wrapper() if not named:
            return call(frame, models.cached, [function.__wrapped__, *arguments])
    if isinstance(function, Hashable) and (primitive := PRIMITIVES.get(function)):
        return _primitive(frame, primitive, arguments, named)
    if isinstance(function, type) and (
        is_plain_class(function) or not is_library(function.__module__)
    ):
        return _construct(frame, function, arguments, named)
    if isinstance(function, FunctionType) and not is_library(function.__module__):
        return _invoke(_closure_of(frame, function), arguments, named)
    return _library_call(frame, function, arguments, named)


def _primitive(
    frame: Frame, primitive: Primitive, arguments: Sequence[Value], named: Named
) -> Value:
    for at, argument in enumerate(arguments):
        if isinstance(argument, Choice) and not primitive.takes_choices:
            with_option = partial(_with_option, frame, primitive, arguments, named, at)
            return frame.machine.split(argument, with_option)
    try:
        primitive.signature.bind(frame, *arguments, **named)
    except TypeError:
        raise Unmodelled("passes a built-in arguments that are not followed") from None
    return primitive.function(frame, *arguments, **named)


def _with_option(
    frame: Frame, primitive: Primitive, given: Sequence[Value], named: Named, at: int, one: Value
) -> Value:
    return _primitive(frame, primitive, [*given[:at], one, *given[at + 1 :]], named)


def _library_call(frame: Frame, function: Value, arguments: Sequence[Value], named: Named) -> Value:
    model = models.MODELS.get(function) if isinstance(function, Hashable) else None
    is_pure = _is_pure(function)
    # The built-in iterators are classes. A model of one sees its list change, as the real one does.
    is_live = model and isinstance(function, type) and frame.heap.basis_in(arguments)
    if (
        is_pure
        and not (is_live or function in models.LAZY)
        and all(_is_plain(frame, value) for value in (*arguments, *named.values()))
    ):
        return natives.call(frame, function, arguments, named)
    if (
        not model
        and isinstance(function, FunctionType)
        and f"{function.__module__}".startswith(_WALKED)
    ):
        model = function
    if is_pure and model and natives.is_of_one_character(arguments) and not named:
        model = None  # A table of all characters is smaller than what a walk makes.
    if isinstance(model, FunctionType):
        return _invoke(_closure_of(frame, model), arguments, named)
    if isinstance(model, type):
        return _construct(frame, model, arguments, named)
    if not is_pure or not all(
        _is_plain(frame, value)
        for value in (*arguments, *named.values())
        if not isinstance(value, Term | Symbolic | Choice)
    ):
        raise Unmodelled(f"uses {getattr(function, '__name__', 'a value')}, which has no model")
    return natives.call(frame, function, arguments, named)


def _is_plain(frame: Frame, value: Value) -> bool:
    """Tell whether a real call can take a value, and could not run the user's code or keep it."""
    try:
        frame.heap.exported(value)
    except NotPlain:
        return False
    contents = frame.heap.contents(value)
    parts = contents if isinstance(contents, tuple) else ()
    is_code = callable(value) and not (isinstance(value, type) or _is_pure(value))
    return not is_code and all(
        not isinstance(part, Object) and _is_plain(frame, part) for part in parts
    )


def _is_pure(function: Value) -> bool:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__objclass__", None)
    if owner or getattr(function, "__self__", None) in (int, bytes, str, float):
        is_fixed = owner is None or owner in trusted.IMMUTABLE
        return is_fixed and name not in trusted.IMPURE_METHODS
    module = getattr(function, "__module__", None) or ""
    if module.startswith("tornei."):
        return helpers.is_pure(function)
    return trusted.is_pure(module, name)


def closure(frame: Frame, node: Definition) -> Closure:
    """Evaluate a `def` or a `lambda`."""
    heading = node.args
    positional = [parameter.arg for parameter in (*heading.posonlyargs, *heading.args)]
    names = positional[len(positional) - len(heading.defaults) :] + [
        p.arg for p in heading.kwonlyargs
    ]
    given = zip(names, [*heading.defaults, *heading.kw_defaults], strict=True)
    return Closure(
        node, frame, {name: expressions.value(frame, value) for name, value in given if value}
    )


def _closure_of(frame: Frame, function: FunctionType) -> Closure:
    walk, code, imported = frame.walk, function.__code__, frame.heap.imported
    if function not in walk.closures:
        file = "" if is_library(function.__module__) else Path(code.co_filename).name
        outer = Frame(walk, function.__globals__, file)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                outer.capture(name, imported(cell.cell_contents))
        defaults = function.__defaults__ or ()
        names = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
        given = dict(zip(names, defaults, strict=True)) | (function.__kwdefaults__ or {})
        walk.closures[function] = Closure(
            definition_of(code), outer, {n: imported(v) for n, v in given.items()}
        )
    return walk.closures[function]


def _bound(function: Closure, arguments: Sequence[Value], named: Named) -> Named:
    heading = function.node.args
    positional = [parameter.arg for parameter in (*heading.posonlyargs, *heading.args)]
    by_name = {parameter.arg for parameter in (*heading.args, *heading.kwonlyargs)}
    given = dict(zip(positional, arguments, strict=False))
    is_too_many = len(arguments) > len(positional) and not heading.vararg
    is_wrong = is_too_many or heading.kwarg or not (by_name - given.keys()).issuperset(named)
    given = function.defaults | given | named
    if is_wrong or not given.keys() >= {*positional, *by_name}:
        raise Unmodelled("makes a call whose arguments do not fit, or that is not followed")
    return given | (
        {heading.vararg.arg: tuple(arguments[len(positional) :])} if heading.vararg else {}
    )


def _invoke(function: Closure, arguments: Sequence[Value], named: Named) -> Value:
    node, outer, machine = function.node, function.frame, function.frame.machine
    scope, given = scope_of(node), _bound(function, arguments, named)

    def run(consumer: Callable[[Value], None] | None = None) -> Value:
        frame = Frame(
            outer.walk, outer.namespace, outer.file, outer, globals=scope.globals, consumer=consumer
        )
        frame.stepped = scope.stepped
        frame.declare(scope.locals)
        for name, value in given.items():
            frame.store(name, value)
        is_lambda = isinstance(node.body, ast.expr)
        body = partial(expressions.value if is_lambda else statements.block, frame, node.body)  # type: ignore[arg-type]
        value = machine.meeting(frame.returns, body)
        if not scope.has_closures:
            machine.forget(frame.cells.values())
        return value

    def limited(consumer: Callable[[Value], None] | None = None) -> Value:
        return outer.walk.recursion.call(node, partial(run, consumer), is_ours=not outer.file)

    return iteration.new_generator(outer, limited, arguments) if scope.yields else limited()


def _construct(frame: Frame, kind: type, arguments: Sequence[Value], named: Named) -> Value:
    if isinstance(kind, EnumType):
        return natives.call(frame, kind, arguments, named)
    if issubclass(kind, tuple) and containers.is_generated(kind.__new__):
        require_usual_operators(kind)
        with suppress(TypeError):
            return kind(*arguments, **named)
    if not is_plain_class(kind):
        raise Unmodelled(f"makes a {kind.__name__}, whose class is not followed")
    made, initialiser = Instance(kind), inspect.getattr_static(kind, "__init__")
    if containers.is_generated(initialiser):
        _fill_dataclass(frame, made, initialiser, arguments, named)
    elif initialiser is not object.__init__ or arguments or named:
        call(frame, initialiser, [made, *arguments], named)
    frame.heap.settle(made)
    return made


def _fill_dataclass(
    frame: Frame, made: Instance, initialiser: Value, arguments: Sequence[Value], named: Named
) -> None:
    fields = dataclasses.fields(made.kind)
    try:
        given = inspect.signature(initialiser).bind(made, *arguments, **named).arguments
    except TypeError:
        raise Unmodelled(f"makes a {made.kind.__name__} of arguments that do not fit") from None
    for field in fields:
        member = inspect.getattr_static(made.kind, field.name, None)
        if hasattr(member, "__set__") and not isinstance(member, MemberDescriptorType):
            raise Unmodelled(f"makes a {made.kind.__name__}, whose .{field.name} is not followed")
        if field.name in given:
            frame.heap.set_field(made, field.name, given[field.name])
        elif field.default_factory is not dataclasses.MISSING:
            frame.heap.set_field(made, field.name, call(frame, field.default_factory, []))
        elif field.default is not dataclasses.MISSING:
            frame.heap.set_field(made, field.name, frame.heap.imported(field.default))
    if "__post_init__" in initialiser.__code__.co_names:
        call(frame, attribute(frame, made, "__post_init__"), [])


def attribute(frame: Frame, owner: Value, name: str) -> Value:
    if isinstance(owner, Choice):
        return frame.machine.split(owner, lambda one: attribute(frame, one, name))
    _refuse_private(name)
    if found := helpers.special_attribute(frame, owner, name):
        return found[0]
    if isinstance(owner, ModuleType | type) and hasattr(owner, name):
        if (cell := frame.walk.shared.get((id(vars(owner)), name))) and isinstance(
            owner, ModuleType
        ):
            return frame.machine[cell]
        found_there = getattr(owner, name)
        is_bound = inspect.ismethod(found_there)
        return (
            Method(found_there.__func__, found_there.__self__)
            if is_bound
            else frame.heap.imported(found_there)
        )
    kind = containers.kind_of(owner)
    member = (
        inspect.getattr_static(kind, name, None)
        if not name.startswith("__") or name in trusted.HARMLESS_DUNDERS
        else None
    )
    if isinstance(member, property) and member.fget:
        return call(frame, member.fget, [owner])
    if isinstance(owner, Instance) and _is_descriptor(member):
        raise Unmodelled(f"uses .{name}, a descriptor that is not followed")
    if isinstance(owner, Instance) and (
        name in owner.fields or isinstance(member, MemberDescriptorType)
    ):
        return frame.heap.field(owner, name)
    if inspect.isfunction(member) or (
        inspect.ismethoddescriptor(member) and hasattr(member, "__objclass__")
    ):
        return Method(member, owner)
    if kind is Record:
        return containers.item(frame, owner, _key_in(frame, owner, name))
    if isinstance(owner, Instance) and hasattr(kind, name):
        return attribute(frame, kind, name)
    if isinstance(owner, Tracked) or not hasattr(owner, name):
        raise Unmodelled(f"uses .{name} of a value for which it is not followed")
    return frame.heap.imported(getattr(owner, name))


def _refuse_private(name: str) -> None:
    if name.startswith("__") and not name.endswith("__"):
        raise Unmodelled(f"uses .{name}, which is another attribute in each class")


def _is_descriptor(member: object) -> bool:
    usual = FunctionType, MemberDescriptorType, staticmethod, classmethod
    return hasattr(type(member), "__get__") and not isinstance(member, usual)


def _key_in(frame: Frame, record: Object, name: str) -> str:
    keys: list[str] = [
        key for _, pairs in options_of(frame.heap.contents(record)) for key, _ in pairs
    ]
    if name not in keys and not (
        keys := [key for key in keys if type(key) is str and name_key(key) == name_key(name)]
    ):
        raise Unmodelled(f"uses .{name}, which the record does not have")
    return name if name in keys else keys[0]


def set_attribute(frame: Frame, owner: Value, name: str, value: Value) -> None:
    _refuse_private(name)
    kind = containers.kind_of(owner)
    member = inspect.getattr_static(kind, name, None)
    if issubclass(kind, models.StandIn) and frame.file:
        raise Unmodelled(f"sets .{name}, which cannot be changed")
    if isinstance(owner, Choice):
        frame.machine.split(owner, lambda one: set_attribute(frame, one, name, value))
    elif kind is Record:
        containers.set_item(frame, owner, name, value)
    elif isinstance(owner, Instance) and isinstance(member, property) and member.fset:
        call(frame, member.fset, [owner, value])
    elif isinstance(owner, Instance) and _takes_field(kind, member):
        frame.heap.set_field(owner, name, value)
    else:
        raise Unmodelled(f"sets .{name} of a value for which it is not followed")


def _takes_field(kind: type, member: object) -> bool:
    if is_frozen(kind) or isinstance(member, MemberDescriptorType):
        return not is_frozen(kind)
    return kind.__dictoffset__ != 0 and not hasattr(member, "__set__")
