"""Lets a port keep a unit's state in an object, whose methods stand for the routines."""

import inspect
from collections.abc import Callable, Mapping
from functools import reduce
from types import FunctionType, MethodType

from tornei.errors import TorneiError
from tornei.program.values import name_key
from tornei.subjects.python import hosting
from tornei.subjects.python.calling import Heading

CONSTRUCTOR = "__init__"
_STARTS = ("init", "initialize", "initialise", "create", "new", "start", "setup", "open")


def methods_by_key(namespace: Mapping[str, object], wanted: set[str]) -> dict[str, str]:
    """Name, as in `Stack.push`, the methods of the class that has the most of the wanted keys."""
    module = namespace.get("__name__")
    classes = {n: c for n, c in namespace.items() if isinstance(c, type) and c.__module__ == module}
    offers = (
        {key: f"{name}.{method}" for key, method in methods_of(kind, wanted).items()}
        for name, kind in classes.items()
    )
    return max(offers, key=len, default={})


def methods_of(kind: type, wanted: set[str]) -> dict[str, str]:
    """Pair keys with a class's methods. A routine such as Init may pair with the constructor."""
    members = inspect.getmembers(kind)
    functions = [
        name for name, own in members if isinstance(own, FunctionType | MethodType | property)
    ]
    found = {name_key(name): name for name in functions if not name.startswith("__")}
    found = {key: found[key] for key in wanted & found.keys()}
    starts = sorted(key for key in wanted - found.keys() if _is_a_start(key))
    return found | dict.fromkeys(
        starts[:1] if found and CONSTRUCTOR in functions else (), CONSTRUCTOR
    )


def _is_a_start(key: str) -> bool:
    return key.startswith(_STARTS) or key.endswith(_STARTS)


def class_of(function: object) -> type | None:
    """Return the class in which a function of any kind was defined."""
    function = getattr(function, "__func__", function)
    if not isinstance(function, FunctionType) or "<" in function.__qualname__:
        return None
    outermost, *names = function.__qualname__.split(".")
    owner = reduce(getattr, names[:-1], function.__globals__.get(outermost)) if names else None
    return owner if isinstance(owner, type) else None


def needs_an_object(function: object) -> bool:
    """Tell whether it is a method that is not bound yet, and no static one."""
    member = inspect.getattr_static(class_of(function), getattr(function, "__name__", ""), None)
    return isinstance(function, FunctionType) and isinstance(member, FunctionType | property)


def function_behind(member: object) -> object:
    """Return the getter of a property, which may stand for a function with no parameters."""
    return member.fget if isinstance(member, property) else member


def bound_method(holder: object, name: str) -> Callable[..., object]:
    member = inspect.getattr_static(holder, name)
    getter = member.fget if isinstance(member, property) else None
    return MethodType(getter, holder) if getter else getattr(holder, name)


def needs_arguments(kind: type) -> bool:
    return Heading.of(kind, "").required > 0


def new_instance(kind: type) -> object:
    """Make an object. If its constructor needs arguments, each case must call that first."""
    instance, failure = hosting.hosted(
        lambda kind: object.__new__(kind) if needs_arguments(kind) else kind(), kind
    )
    if failure:
        raise TorneiError(f"cannot make a {kind.__name__}: {hosting.described(failure)}")
    return instance
