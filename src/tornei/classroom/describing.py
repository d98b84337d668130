"""What a row says of a program and of its failure, in words and as options to paste."""

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tornei.classroom.bench import Bench
from tornei.classroom.by_text import ByWording
from tornei.classroom.doubts import AS_IT_IS, CHOOSE, READ_IT, TYPE_IT
from tornei.classroom.exercises import Call, Exercise
from tornei.classroom.marking import Fault
from tornei.classroom.misreadings import rearrangement
from tornei.classroom.model_answers import remarks_in
from tornei.classroom.options import Options
from tornei.classroom.rows import Counts, Failure, Row, headline, line_of
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Sample
from tornei.errors import TorneiError
from tornei.infer.answers import selection_of
from tornei.infer.dependence import Lens
from tornei.infer.transcripts import BLANK, Field, Token
from tornei.inputs.domains import UNBOUNDED
from tornei.inputs.plan import Case, Data
from tornei.inputs.shapes import Shape
from tornei.ir import tree
from tornei.proof import goals
from tornei.proof.budget import Budget
from tornei.proof.explorer import explore
from tornei.proof.selection import Selection
from tornei.proof.specification import Specification, quoted
from tornei.proof.verdict import PROVED, Verdict
from tornei.report.layout import cut
from tornei.report.verdicts import sizes_in_words
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Outcome
from tornei.subjects.wrappers import Bound

LONGEST_OUTPUT = 4000  # Characters, from the end.
_MOST_CHOICES = 6
_LONGEST_REPLAY = 1000  # Steps. The replay of such a run takes about half a megabyte.
_COUNTING_SECONDS = 0.3  # Worth of steps.


def describe(row: Row, rubric: Rubric, exercise: Exercise, bench: Bench, options: Options) -> None:
    """Fill in what was taken as the answer, and the options that say the same."""
    row.options = options_of(bench, options)
    row.advice = row.options if row.advice == AS_IT_IS else row.advice
    if not rubric.usual:
        row.advice = TYPE_IT if row.advice == CHOOSE else row.advice
        return
    criteria = rubric.in_written_order(rubric.criteria)
    if rubric.fits and exercise.is_goal:
        row.does = ", then ".join(criterion.does for criterion in criteria)
    row.answer, row.unchecked = "; ".join(filter(None, map(str, criteria))), _unchecked(rubric)
    wordings = (own.wording for own in criteria if isinstance(own, ByWording))
    learnt = (pair for own in wordings if not own.stated for pair in own.main.items())
    row.meanings = {str(answer): line for line, answer in learnt}
    if row.advice == CHOOSE:
        choices = [] if rubric.is_call else list(_choices(rubric))
        # Where none would make it right, a right program is misread, and each would accuse it.
        selections = (Selection.parse(choice) for choice, _ in choices)
        if not any(rubric.could_accept(rubric.samples, results) for results in selections):
            choices = []
        row.choices = dict(choices[:1] + choices[1 - _MOST_CHOICES :])
        row.advice = " or ".join(f"--results={choice}" for choice in row.choices) or READ_IT
    samples = [sample for sample in rubric.samples if sample.bench is bench][: len(rubric.usual)]
    is_plain = not (bench.feed.spelling or rubric.is_call)
    if is_plain and (selection := _place_of_the_answer(rubric, samples)):
        row.options += f" --results={selection}"
        if spec := _spec_of(exercise, rubric):
            row.command = _command("verify", bench, quoted(spec), row.options)


def _place_of_the_answer(rubric: Rubric, samples: list[Sample]) -> Selection | None:
    lenses = {criterion.answer.lens for criterion in rubric.valued}
    is_plain = rubric.valued == rubric.criteria and lenses == {Lens.VALUE}
    return _selection(samples, rubric.tokens) if is_plain else None


def _selection(samples: list[Sample], pick: Callable[[Sample], list[Token]]) -> Selection | None:
    picks = [[token.result for token in pick(sample)] for sample in samples]
    indexes = [[index for index in dict.fromkeys(found) if index is not None] for found in picks]
    runs = [sample.run for sample in samples]
    return selection_of(runs, indexes) if picks and picks == indexes else None


def _choices(rubric: Rubric) -> Iterator[tuple[str, str]]:
    """For each thing that could be the answer, give its --results and the program's words."""
    usual, first = rubric.usual, rubric.usual[0]
    if indexes := rearrangement(rubric):
        yield str(selection_of([first.run], [indexes])), "the list in that order"
        return
    if rubric.fits and (selection := _place_of_the_answer(rubric, usual)):
        yield str(selection), "; ".join(dict.fromkeys(map(first.quote, rubric.tokens(first))))
    if len(rubric.criteria) == 1 and rubric.valued:
        sizes = {len(sample.example(rubric.criteria[0].way).due) or 1 for sample in usual}
        one_run = [first] * (len(sizes) == 1)  # Its places do only for an answer of one length.
        rivals = [token for rival in rubric.rivals for token in rival.tokens(first.example())]
        for field in dict.fromkeys(token.field for token in rubric.worked_out(first) + rivals):

            def pick(sample: Sample, field: Field = field) -> list[Token]:
                return sample.transcript.fields.get(field, [])[-max(sizes) :]

            if selection := _selection(usual, pick) or _selection(one_run, pick):
                is_last = max(sizes) == 1 and field in rubric.dependence.series
                words = "the last of " * is_last + first.quote(token := pick(first)[-1])
                yield str(selection), f"{words}, such as {listed([token.shown])}"


def _unchecked(rubric: Rubric) -> list[str]:
    """Quote what the program works out besides its answer and the rivals of that."""
    quotes: dict[str, None] = {}
    for sample in rubric.usual:
        checked = rubric.tokens(sample)
        for rival in rubric.rivals:
            checked += rival.tokens(sample.example(rubric.valued[rival.part].way))
        fields = {token.field for token in checked}
        loops = {token.site for token in checked if token.field in rubric.dependence.series}
        others = (token for token in rubric.worked_out(sample) if token.field not in fields)
        quotes |= dict.fromkeys(sample.quote(token) for token in others if token.site not in loops)
    if rubric.valued == rubric.criteria:  # Else its words are checked.
        quotes |= {f'"{line}"': None for run in rubric.samples for line in _asides(rubric, run)}
    return list(quotes)


def _asides(rubric: Rubric, sample: Sample) -> Iterator[str]:
    """Give what it says beside an answer on only some runs, such as "pass" beside a mean."""
    transcript = sample.transcript
    if answering := {transcript.sentences[token.row] for token in rubric.tokens(sample)}:
        for line in remarks_in(transcript, rubric.steady):
            if line not in answering and BLANK not in line and any(map(str.isalpha, line)):
                yield line


def _spec_of(exercise: Exercise, rubric: Rubric) -> str | None:
    """Name the function that `verify` can hold the same results to."""
    if isinstance(exercise, Call):
        return exercise.subject.spec
    functions = {
        ("max",): max,
        ("min",): min,
        ("max", "min"): goals.max_and_min,
        ("max", "second"): goals.top_two,
        ("rising",): sorted,
        ("falling",): goals.descending,
    }
    function = functions.get(tuple(criterion.does for criterion in rubric.criteria))
    return function and f"{function.__module__}:{function.__name__}"


def options_of(bench: Bench, options: Options, shape: Shape | None = None) -> str:
    subjects = (bench.feed.subject,)
    distinct = options.distinct and shape is None
    return Specification(subjects, bench.plan, distinct=distinct).options(shape)


def _command(verb: str, bench: Bench, *words: str) -> str:
    return " ".join(["tornei", verb, quoted(bench.feed.subject.spec or ""), *words])


def checked(verdict: Verdict, main: Bench, large: list[Bench]) -> str:
    rounds = {len(bench.domains) for bench in large if len(bench.domains) > bench.size}
    sampled = [size for size in verdict.sampled_sizes if size not in rounds]
    numbers = [domain for domain in dict.fromkeys(main.domains) if not domain.scale.accepts("")]
    within = ""
    if {*numbers} - {*main.plan.types} and all(domain.size < UNBOUNDED for domain in numbers):
        ends = ([listed([own.scale.value(end)]) for end in (own.low, own.high)] for own in numbers)
        within = " in " + " and ".join(dict.fromkeys(map("..".join, ends)))
    if verdict.verdict == PROVED:
        text = f"every input of {sizes_in_words(verdict.sizes)}{within}"
        if longest := verdict.longest_string:
            text += f", with texts of up to {longest} characters, and samples of longer ones"
        text += f", and samples of {sizes_in_words(sampled)}" if sampled else ""
    else:
        text = f"{verdict.cases:,} inputs of {sizes_in_words([*verdict.sizes, *sampled])}{within}"
    return text + ", and a second round" * bool(rounds)


def overflow_remark(bench: Bench, case: Case) -> str:
    if len(case) == 1:
        return f"its arithmetic overflows from {_briefly(bench, case)}, which is left out"
    return left_out("its arithmetic overflows", bench, case)


def left_out(reason: str, bench: Bench, case: Case) -> str:
    return f"{reason} on {_briefly(bench, case)}, and such inputs are left out"


def _briefly(bench: Bench, case: Case) -> str:
    return cut(str(bench.filled(case)), 40)


def failure_of(fault: Fault, rubric: Rubric) -> Failure:
    sample, (printed, due, *_) = fault.sample, fault.objection
    bench, run, shape = sample.bench, sample.run, sample.bench.filled(sample.case)
    due = due if run.has_ended else rubric.due(sample)
    written = [token.result for token in printed if isinstance(token, Token)]
    values = [token.shown if isinstance(token, Token) else token for token in printed]
    wrong = [at for at, value, right in zip(written, values, due, strict=False) if value != right]
    written += (token.result for token in rubric.tokens(sample) if run.has_ended)
    lines = [run.lines[at] for at in wrong + written if at is not None and at < len(run.lines)]
    trace = None
    with suppress(TorneiError):  # The verdict stands without a replay.
        if not sample.is_long and run.steps - bench.runner.overhead < _LONGEST_REPLAY:
            trace = bench.runner.trace(sample.case, steps=True)
    return Failure(
        list(bench.plan.values(bench.feed.case(sample.case))),
        str(shape),
        bench.typed(sample.case),
        listed(values),
        listed(due),
        _stop_of(run),
        str(run.output)[-LONGEST_OUTPUT:],
        "" if run.endless else _command("trace", bench, options_of(bench, Options(), shape)),
        line_of(run.error or "") or next(iter(lines), None) or _line_saying(values, bench),
        trace,
    )


def _stop_of(run: Outcome) -> str:
    if run.endless:
        return "does not end"
    return "asks for more" if run.starved else headline(run.error or "")


def _line_saying(printed: list[Data], bench: Bench) -> int | None:
    """Find the line of the longest text in the source that is part of a wrong wording."""
    wording = " ".join(value for value in printed if type(value) is str)
    literals = [(node.value, node.span.line) for node in bench.nodes if type(node) is tree.Literal]
    if isinstance(subject := bench.feed.subject, Script):
        nodes = ast.walk(subject.module)
        literals = [(node.value, node.lineno) for node in nodes if type(node) is ast.Constant]
    texts = ((" ".join(text.split()), line) for text, line in literals if type(text) is str)
    found = [(len(text), line) for text, line in texts if text and text in wording]
    return max(found)[1] if found else None


def listed(values: Iterable[Data]) -> str:
    return " ".join(f"{value:.10g}" if type(value) is float else str(value) for value in values)


def counts_of(bench: Bench) -> Counts | None:
    """Give none for a program that makes no matches that we can see."""
    if bench.feed.spelling:
        return None
    try:
        budget = Budget().part(1, at_most=_COUNTING_SECONDS)
        found = explore(Specification((Bound(bench.runner),), bench.plan), budget)
    except TorneiError:  # The verdict stands without them.
        return None
    counts = Counts(bench.size, found.best, found.mean, found.worst, found.paths is None)
    return counts if found.worst else None
