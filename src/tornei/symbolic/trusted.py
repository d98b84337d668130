"""The names in Python's library, and in ours, that a proof relies on without reading their code.

A module is never trusted as a whole: `statistics` also draws random numbers, and `decimal` keeps a
context. tests/proof/test_trusted.py shows each name here to be a function of its arguments.
"""

from enum import IntEnum
from functools import cache
from importlib import import_module
from types import ModuleType

from tornei.subjects.python.reach import HELPER_MODULES, Reach


class Trust(IntEnum):
    NONE = 0
    PURE = 1  # The same arguments give the same result, and nothing is kept.
    PARAMETRIC = 2  # It also treats a symbolic value as it would a real one, or is stopped by it.


PARAMETRIC = {
    "builtins": """
        abs all any bool chr classmethod dict divmod enumerate filter float format frozenset int
        isinstance iter len list map max min next object ord pow property range repr reversed round
        set slice sorted staticmethod str sum tuple zip""",
    "abc": "ABC ABCMeta abstractmethod",
    "bisect": "bisect_left bisect_right insort_left insort_right",
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "copy": "copy deepcopy",
    "dataclasses": "asdict astuple dataclass field fields replace",
    "enum": "Enum EnumType Flag IntEnum IntFlag StrEnum auto",
    "functools": "cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "itertools": """
        accumulate chain combinations combinations_with_replacement compress count cycle dropwhile
        filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee
        zip_longest""",
    "math": """
        acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist erf exp
        exp2 expm1 fabs factorial floor fmod frexp fsum gamma gcd hypot isclose isfinite isinf isnan
        isqrt lcm ldexp lgamma log log10 log1p log2 modf nextafter perm pow prod radians remainder
        sin sinh sqrt tan tanh trunc""",
    "operator": """
        abs add and_ attrgetter contains eq floordiv ge getitem gt index invert itemgetter le lshift
        lt mod mul ne neg not_ or_ pow rshift sub truediv truth xor
        iadd iand ifloordiv ilshift imod imul ior irshift isub ixor""",
    "types": "SimpleNamespace",
    "typing": "NamedTuple TypedDict TypeVar cast",
}
PURE = {
    "builtins": """
        ascii bin bytearray bytes callable complex getattr hasattr hex issubclass memoryview oct
        type""",
    "array": "array",
    "binascii": "a2b_base64 a2b_hex b2a_base64 b2a_hex crc32 crc_hqx hexlify unhexlify",
    "bitarray": "bitarray",
    "calendar": "isleap leapdays monthrange weekday",
    "cmath": "cos exp log phase polar rect sin sqrt",
    "ctypes": "c_byte c_ubyte c_short c_ushort c_int c_uint c_long c_ulong c_float c_double",
    "datetime": "date datetime timedelta",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "json": "dumps loads",
    "operator": "methodcaller length_hint",
    "re": "compile escape findall finditer fullmatch match search split sub subn",
    "statistics": "fmean mean median median_high median_low mode pstdev pvariance stdev variance",
    "string": "capwords",
    "struct": "Struct calcsize pack unpack unpack_from",
    "textwrap": "dedent fill indent shorten wrap",
    "unicodedata": "category combining normalize",
    "zlib": "adler32 crc32",
}
# These are reached but are not called for a result: the streams, which we replace, the machinery
# of a `class` statement, and the types of objects that are themselves followed.
_MACHINERY = {
    "builtins": """
        __build_class__ input print super NoneType NotImplementedType ellipsis method
        member_descriptor getset_descriptor method_descriptor wrapper_descriptor""",
    "collections": """
        _tuplegetter Callable Collection Iterable Iterator Mapping MutableSequence Sequence""",
    "enum": "property EnumMeta ReprEnum",
    "future__": "_Feature",
    "re": "Pattern RegexFlag",
    "sitebuiltins": "Quitter",
    "types": "GenericAlias UnionType",
    "typing": """
        Any Generic Protocol Union _AnyMeta _CallableType _GenericAlias _SpecialForm _TupleType
        Annotated _AnnotatedAlias _SpecialGenericAlias _TypedDictMeta _UnionGenericAlias""",
}
_PARAMETRIC_HELPERS = """
    read readln pascal_program use_dialect use_code_page String StandardUnit _Crt dos_text Ref
    wrapped checked nonnegative div mod spell assign resized steerable_range untranslated"""

IMMUTABLE = (int, float, str, bytes, tuple, frozenset, range)  # No method changes one of these.
SYS_NAMES = {"stdin", "stdout", "stderr", "exit", "maxsize", "float_info", "setrecursionlimit"}
HARMLESS_DUNDERS = {"__init__", "__post_init__", "__name__", "__getitem__", "__setattr__"}
HELPERS_THAT_SEE_TEXT = {"where_x", "where_y", "eoln", "seek_eoln", "seek_eof"}
# The methods of trusted classes that are not functions of their arguments.
IMPURE_METHODS = {
    **dict.fromkeys(("now", "today", "utcnow"), "reads the clock"),
    **dict.fromkeys(("astimezone", "fromtimestamp", "timestamp"), "depends on the time zone"),
    **dict.fromkeys(("strftime", "strptime"), "depends on the locale"),
    **dict.fromkeys(("buffer_info", "from_address"), "uses an address"),
}


def trust_in(module: str, name: str) -> Trust:
    if module.startswith(HELPER_MODULES):
        if (module, name) not in _helpers():
            return Trust.NONE
        return Trust.PARAMETRIC if name in _PARAMETRIC_HELPERS.split() else Trust.PURE
    # `_heapq` is the C half of `heapq`, and `collections.abc` is a part of `collections`.
    family = module.lstrip("_").partition(".")[0].removesuffix("_abc")
    if any(name in table.get(family, "").split() for table in (PARAMETRIC, _MACHINERY)):
        return Trust.PARAMETRIC
    return Trust.PURE if name in PURE.get(family, "").split() else Trust.NONE


def is_pure(module: str, name: str) -> bool:
    """Tell whether a name of Python's library may be called for its result, at any time."""
    family = module.lstrip("_").partition(".")[0]
    return any(name in table.get(family, "").split() for table in (PARAMETRIC, PURE))


@cache
def _helpers() -> set[tuple[str, str]]:
    """Return what a translation can import. It reaches the outside only through a lent Host."""
    turbo, layout = import_module("tornei.turbo"), import_module("tornei.turbo.layout")
    offered = [getattr(turbo, name) for name in turbo.__all__]
    offered += [member for member in vars(layout).values() if not isinstance(member, ModuleType)]
    offered += [*import_module("tornei.runtime.x87").FUNCTIONS.values(), turbo.x87.pi]
    return {(use.module, use.name) for use in Reach.of(offered).library}
