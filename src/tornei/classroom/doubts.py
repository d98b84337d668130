"""Why a verdict may be withheld, and what the teacher can do to settle it."""

from enum import StrEnum
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.proof.specification import quoted

# Each of these remedies is spelled out in full when the row is written.
CHOOSE = "--results"  # Those that pick each thing which could be the answer.
NARROW = "--values"  # The range within which the program is right.
AS_IT_IS = "--input"  # The options that repeat the input as it was worked out.
# These are for a row where no option could be worked out.
READ_IT = "read the program, since no option can decide this"
TYPE_IT = 'give its input with ? for the data, as in --input "n ?*n" or --input "?*n 0"'


class Lapse(StrEnum):
    """What one teacher holds against a right answer, and another does not. It is its own remedy."""

    ANSWER_ORDER = "--accept answer-order"
    FEW_DECIMALS = "--accept few-decimals"
    GROUPING = "--accept grouping"
    INPUT_ORDER = "--accept input-order"
    LABELS = "--accept labels"
    MISCOUNT = "--accept miscount"
    NO_ZEROS = "--accept no-zeros"
    OTHER_WORDS = "--accept other-words"
    RETURN_TYPE = "--accept return-type"
    ROUGH_REALS = "--accept rough-reals"
    SILENCE = "--accept silence"
    SPACING = "--accept spacing"
    STATE = "--accept state"


class Doubt(NamedTuple):
    reason: str
    remedy: str


def parse_lapse(name: str) -> Lapse:
    lapses = {lapse.removeprefix("--accept "): lapse for lapse in Lapse}
    if name not in lapses:
        raise TorneiError(f"--accept is {name!r}; expected one of {', '.join(lapses)}")
    return lapses[name]


def means_option(line: str, answer: object) -> str:
    return f"--means {quoted(f'{line}={answer}')}"
