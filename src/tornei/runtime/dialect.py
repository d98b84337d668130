"""Describes, as data, what differs between the dialects of Pascal."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Dialect:
    """The default of each field is Turbo Pascal 7's."""

    name: str = "tp7"  # For the user alone. Code asks the other fields.

    # How a source comes to get it: see `semantics.choosing`.
    modes: tuple[str, ...] = ()  # A {$mode} that names one of these chooses it.
    suffixes: tuple[str, ...] = ()  # It is tried first for a file that has one of these.
    is_a_fallback: bool = False  # It is tried for a source that Turbo Pascal 7 refuses.
    binds_files: bool = False  # Those that the heading lists. It is no fallback if there are none.
    needs_own_built_ins: bool = False  # It is a fallback only for a program that uses one.

    free_words: frozenset[str] = frozenset()  # Turbo Pascal 7's reserved words that are names here.
    implicit_units: tuple[str, ...] = ()  # The standard units that need no `uses`, beside System.
    # Which overloads of the built-ins it has, as `Unit.routine(dialect=...)` says.
    library: str = "tp7"
    has_extensions: bool = False  # Free Pascal's {$mode}, {$H+}, and overloading across units.
    # What {$IFDEF} finds.
    defines: frozenset[str] = frozenset({"ver70", "msdos", "cpu86", "cpu87"})
    operation_size: int = 2  # The bytes that an integer operation has at least.
    integer_size: int = 2
    widest_integer_bits: int = 32
    pointer_size: int = 4
    enumeration_size: int = 1
    set_packing: int = 1  # As in `types.Set`.
    real_format: str = "real48"  # The RealFormat of the type Real.
    has_coprocessor: bool = False  # Whether {$N+} holds without being asked for.
    aligns_fields: bool = False
    long_strings: bool = False  # Whether {$H+} holds without being asked for.
    has_result_variable: bool = False
    refuses_constant_overflow: bool = True  # `i := 200 * 200`
    truncates_members: bool = False  # `300 in [44]`
    for_stops_past_limit: bool = False  # It shows only when the body assigns to the variable.
    disposes_of_nil: bool = False  # By doing nothing.
    real_division_error: int = 200
    logarithm_error: int = 207  # Of Ln(0).
    checks_inc_and_dec: bool = False  # Whether {$R+} and {$Q+} apply to them.
    signed_enumerations: bool = False  # Whether Ord of an enumeration has a signed type.
    single_literals: bool = False  # Whether a real literal is a Single if that holds it exactly.
    extended_functions: bool = False  # Whether Sin and its kin give an Extended for any argument.
    spells_reals_by_type: bool = False  # Whether each real type has its own format in Write.
    # Whether Val takes `0x1F`, `%101`, `.` and `1e+`, and a whole QWord.
    lenient_numbers: bool = False
    text_file_size: int = 256  # SizeOf(Text).
    other_file_size: int = 128
    reads_cr_lf: bool = True  # Whether every line end is read as #13 #10, whatever the file has.
    # Whether Read takes an integer that only an unsigned type can hold.
    reads_unsigned: bool = False
    reads_missing_real: bool = True  # As 0, at the end of the input.
    has_mersenne_twister: bool = False

    # Where Turbo Pascal 3 differs from the later versions.
    passed_words: frozenset[str] = frozenset()  # Reserved, and of no effect here.
    # The include files that came with it, each with the standard unit that stands in for it.
    own_includes: tuple[tuple[str, str], ...] = ()
    ignored_switches: str = ""  # It has none of these letters, or means something else by them.
    has_sized_text: bool = False  # As in `syntax.Lexicon`.
    takes_strings_as_chars: bool = False  # If they have one character when the program runs.
    has_short_hexadecimals: bool = False  # Whether $8000 to $FFFF are negative.
    calls_every_operand: bool = False  # Whether `and` and `or` make a call that cannot matter.
    real_field_width: int | None = None  # In Write, if it is wider than the digits need.

    # Where ISO 7185 differs from all of Borland's and Free Pascal's own.
    switches_on: str = ""  # Those that hold without being asked for, beside {$I+}.
    has_standard_tokens: bool = False  # As in `syntax.Lexicon`.
    has_standard_files: bool = False  # With buffers and no names. A line end reads as a space.
    has_standard_routines: bool = False  # They can be parameters, and a goto can leave one.
    has_standard_types: bool = False  # Packed arrays are the strings, and New takes tags.
    # Every operation is signed, `mod` is never negative, and -a mod b is -(a mod b).
    has_standard_arithmetic: bool = False
    has_standard_widths: bool = False  # In Write there are default ones, and they cut text short.
    # A `case` must match, and a `for` checks its limits only if it makes a pass.
    has_standard_checks: bool = False

    def in_mode(self, mode: str | None) -> "Dialect":
        """Return this dialect as `{$mode}` refines it."""
        if not self.has_extensions or mode in (None, "tp"):
            return self
        modern = mode in ("objfpc", "delphi")
        return replace(
            self,
            integer_size=4 if modern else 2,
            enumeration_size=1 if mode == "delphi" else 4,
            set_packing=1 if mode == "delphi" else 32,
            long_strings=mode == "delphi",
            has_result_variable=modern,
            truncates_members=False,
        )


TP7 = Dialect()

FPC = Dialect(
    name="fpc",
    library="fpc",
    has_extensions=True,
    defines=frozenset({"fpc", "ver3", "ver3_2", "cpu64", "unix", "linux", "endian_little"}),
    operation_size=8,
    integer_size=2,
    widest_integer_bits=64,
    pointer_size=8,
    enumeration_size=1,
    set_packing=1,
    real_format="double",
    has_coprocessor=True,
    aligns_fields=True,
    long_strings=False,
    has_result_variable=False,
    refuses_constant_overflow=False,
    truncates_members=True,
    for_stops_past_limit=True,
    disposes_of_nil=True,
    real_division_error=208,
    logarithm_error=208,
    checks_inc_and_dec=True,
    signed_enumerations=True,
    single_literals=True,
    extended_functions=True,
    spells_reals_by_type=True,
    lenient_numbers=True,
    text_file_size=888,
    other_file_size=624,
    reads_cr_lf=False,
    reads_unsigned=True,
    reads_missing_real=False,
    has_mersenne_twister=True,
)

ISO = Dialect(
    name="iso",
    modes=("iso",),
    suffixes=(".p",),
    is_a_fallback=True,
    binds_files=True,
    free_words=frozenset(
        {"asm", "constructor", "destructor", "implementation", "inherited", "inline", "interface"}
        | {"object", "shl", "shr", "string", "unit", "uses", "xor"}
    ),
    defines=frozenset(),
    operation_size=8,
    integer_size=4,
    pointer_size=8,
    enumeration_size=4,
    set_packing=32,
    real_format="double",
    aligns_fields=True,
    refuses_constant_overflow=False,
    reads_cr_lf=False,
    switches_on="QR",
    has_standard_tokens=True,
    has_standard_files=True,
    has_standard_routines=True,
    has_standard_types=True,
    has_standard_arithmetic=True,
    has_standard_widths=True,
    has_standard_checks=True,
)

TP3 = Dialect(
    name="tp3",
    is_a_fallback=True,
    needs_own_built_ins=True,
    free_words=frozenset(
        {"asm", "constructor", "destructor", "implementation", "inherited", "interface", "object"}
        | {"unit", "uses"}
    ),
    implicit_units=("system3",),
    defines=frozenset(),
    passed_words=frozenset({"overlay"}),
    own_includes=(("graph.p", "graph3"),),
    ignored_switches="ABNQ",
    has_sized_text=True,
    takes_strings_as_chars=True,
    has_short_hexadecimals=True,
    calls_every_operand=True,
    real_field_width=18,
)

# The fallbacks are tried in this order.
DIALECTS = {dialect.name: dialect for dialect in (TP7, FPC, ISO, TP3)}
