"""The row of one file: each way through the program is examined, and the gravest finding counts."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tornei.classroom import files, rows
from tornei.classroom.bench import ANY_TEXT, Bench, StatedRoute
from tornei.classroom.describing import counts_of, options_of
from tornei.classroom.doubts import READ_IT, TYPE_IT, Lapse
from tornei.classroom.examination import Examination, Finding
from tornei.classroom.exercises import Exercise, Model, exercise_of
from tornei.classroom.options import Options, parse_range
from tornei.classroom.ranges import Narrowing, narrowings, whole_part
from tornei.classroom.rows import ERROR, UNCLEAR, Row, Unclear, headline
from tornei.classroom.sizes import Sizes
from tornei.errors import TorneiError
from tornei.infer.feeds import Role, Route, routes_of
from tornei.infer.protocol.stored import candidates
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.scales import Strings
from tornei.inputs.shapes import Group, Shape, Wildcard
from tornei.ir import tree
from tornei.program import Program
from tornei.proof.verdict import DIFFERS, PROVED, TESTED
from tornei.runtime.errors import NotRun
from tornei.runtime.limits import TimedOut, deadline, on_roomy_stack, recursion_up_to
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.pascal.survey import reachable
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Subject
from tornei.syntax.source import CompileError, Unsupported, decode

MOST_ROUTES = 12
DEEPEST_RECURSION = 12_000  # Calls. Turbo Pascal's largest stack holds no more.
_LONGEST_SOURCE = 200_000  # Bytes, that a report shows.
_SOME_NUMBERS = "1..100"
_GRAVEST_FIRST = (DIFFERS, UNCLEAR, TESTED, PROVED)


@on_roomy_stack
def row_of(path: Path, options: Options) -> Row:
    remarks: list[str] = []
    source = ""
    try:
        with deadline(options.timeout), recursion_up_to(DEEPEST_RECURSION):
            if files.is_python(path):
                row = _python_row(path, options)
            else:
                program = files.load_pascal(path, options)
                remarks, source = program.remarks, program.source.text
                row = _pascal_row(program, options)
    except Unclear as unclear:
        row = unclear.row
    except TimedOut:
        row = out_of_time(options)
    except CompileError as error:
        is_listed = isinstance(error, Unsupported) and options.expect is None
        name = error.span.source.name
        place = "line " if name == str(path) else f"{Path(name).name}:"
        reason = f"{place}{error.line}: {error.message}"
        row = Row(rows.UNSUPPORTED if is_listed else ERROR, reason=reason, excerpt=str(error))
    except (TorneiError, OSError) as error:
        row = Row(ERROR, reason=headline(str(error)))
    row.remarks += [remark.removeprefix(f"{path.parent}/") for remark in remarks]
    with suppress(OSError):
        if options.expect is not None and files.file_of(path).stat().st_size < _LONGEST_SOURCE:
            row.source = source or decode(files.file_of(path).read_bytes())
    return row


def out_of_time(options: Options) -> Row:
    status, reason = ERROR if options.expect is None else UNCLEAR, f"{options.timeout:g} s"
    advice = f"--timeout {5 * options.timeout:g}"
    return Row(status, reason=f"it takes more than its {reason}", advice=advice)


def _pascal_row(program: Program, options: Options) -> Row:
    if options.expect is not None:
        return _excused(files.pascal_subject(program, options), exercise_of(options), options)
    for node in reachable(program):
        if isinstance(node, tree.NotRun):
            reason = f"line {node.span.line}: tornei does not run {node.what}"
            return Row(rows.UNSUPPORTED, reason=reason)
    return Row(rows.UNIT if program.is_unit else rows.COMPILES)


def _python_row(path: Path, options: Options) -> Row:
    if options.expect is None:
        files.parse_python(path)
        return Row(rows.COMPILES)
    exercise = exercise_of(options)
    subject = files.python_subject(path, exercise.name.rpartition(":")[2])
    return _excused(subject, exercise, options)


def _excused(subject: Subject, exercise: Exercise, options: Options) -> Row:
    """Accept a lapse only once it is all that makes the row unclear, so no other row can change."""
    row, accepted = _graded(subject, exercise, replace(options, accept=frozenset())), {}
    while row.advice in options.accept and row.advice not in accepted:
        accepted[row.advice] = row.reason
        row = _graded(subject, exercise, replace(options, accept=options.accept & {*accepted}))
    if accepted and row.status in (PROVED, TESTED):
        row.status, row.reason = TESTED, "it has a lapse, which was accepted"
    row.remarks += (f"accepted: {reason}" for reason in accepted.values())
    return row


def _graded(subject: Subject, exercise: Exercise, options: Options) -> Row:
    if exercise.is_goal and options.input == "?":  # One text, whose letters must be worked out.
        options = replace(options, input=None)
    try:
        entries = _routes(subject, exercise, options)
        findings = [_finding(routes, exercise, options) for routes in entries[:MOST_ROUTES]]
        finding = _decisive(findings)
        finding.row.counts = counts_of(finding.counted) if finding.counted else None
        is_open = not (options.values or options.input or exercise.cases or exercise.reads_texts)
        if is_open and finding.takes_texts and finding.row.status in (PROVED, TESTED):
            return _unless_wrong_on_numbers(finding.row, subject, exercise, options)
        return finding.row
    except (TimedOut, NotRun, CompileError):
        raise
    except TorneiError as error:
        raise Unclear(headline(str(error)), TYPE_IT) from None


def _unless_wrong_on_numbers(
    row: Row, script: Subject, exercise: Exercise, options: Options
) -> Row:
    """A script declares no types, so its texts may be numbers that it forgot to convert."""
    other = _graded(script, exercise, replace(options, values=parse_range(_SOME_NUMBERS)))
    if other.status != DIFFERS:
        return row
    other.status, other.reason = UNCLEAR, "it is right on texts, but not on numbers"
    other.advice = f"{row.options.partition(' --results')[0]} or --values {_SOME_NUMBERS}"
    return other


def _routes(subject: Subject, exercise: Exercise, options: Options) -> list[list[Route]]:
    """Give, for each way through the program, the routes that differ in what they take as data."""
    if options.input is not None:
        return [[StatedRoute.of_input(subject, options)]]
    if isinstance(subject, Function):
        return [list(_calls(subject, exercise, options))]
    largest = None if exercise.cases else USUAL_SIZE
    routes = routes_of(subject, largest=largest, values=options.values)
    if not routes[0].ends:
        raise Unclear("no answers were found that bring it to its end", TYPE_IT)
    if not routes[0].reads_data:
        names = candidates(subject) if isinstance(subject, PascalSubject) else ()
        tracks = " or ".join(f"--track {name}" for name in names if name not in options.track)
        raise _unfed(routes[0], "it takes no values that can be varied", tracks or READ_IT)
    if options.values and options.has_fractions and routes[0].reads_integers:
        reason = "it reads whole numbers, and --values has fractions"
        raise Unclear(reason, f"--values {whole_part(options.values)}")
    if not exercise.is_goal:
        return [[route, *route.lists(), *_last_resorts(route, options)] for route in routes]
    return [group for route in routes for group in _by_list(route.lists())]


def _last_resorts(route: Route, options: Options) -> Iterator[Route]:
    """Give plainer readings of the input, for a model that the worked-out one does not suit."""
    subject, entries = route.usual.subject, route.usual.shape.entries
    if subject.is_python:  # It may split its line into words, and not into numbers.
        yield StatedRoute.of_one_text(subject)
    # A program that hangs on most data ends with a lucky value, which is then taken for a reply.
    if Role.REPLY in route.usual.roles and not Bench(route.usual).is_tracked:
        yield StatedRoute(subject, lambda _: Shape.of([Wildcard()] * len(entries)), options.values)


def _unfed(route: Route, reason: str, advice: str) -> Unclear:
    """Say why a program got no data. If it stops with an error, that is the likeliest cause."""
    if route.error:
        return Unclear(
            f"it stops: {headline(route.error)}", f"put its files beside it, or {TYPE_IT}"
        )
    return Unclear(reason, advice)


def _by_list(routes: list[Route]) -> list[list[Route]]:
    """Group each list with its narrower self, which lacks a lone value that may be only a limit."""
    groups: list[list[Route]] = []
    for route in routes:
        if groups and route.overlaps(groups[-1][0]):
            groups[-1].append(route)
        else:
            groups.append([route])
    return groups


def _calls(function: Function, exercise: Exercise, options: Options) -> Iterator[Route]:
    """Offer a function numbers, a text or a list, since nothing says which it wants."""
    names = function.heading.names[: max(function.heading.required, 1)]

    def route(list_name: str | None = None, texts: Container[str] = ()) -> Route:
        def group(name: str, size: int) -> Group:
            is_list, value = name == list_name, ANY_TEXT if name in texts else Wildcard()
            return Group((value,) * (size if is_list else 1), name, repeated=is_list)

        def shape(size: int) -> Shape:
            return Shape(tuple(group(name, size) for name in names))

        return StatedRoute(function, shape, options.values)

    if len(names) > 1 or not exercise.is_goal:
        yield route()
    yield from map(route, names)
    if not exercise.is_goal:
        choices = dict.fromkeys([*((name,) for name in names), tuple(names)])
        yield from (route(texts=texts) for texts in choices)


def _finding(routes: list[Route], exercise: Exercise, options: Options) -> Finding:
    """Take the first reading of the input on which the program is right, or else the likeliest."""
    examinations: list[Examination] = []
    refusal: Unclear | None = None
    for route in filter(lambda route: route.usual.size, routes):
        if examinations and options.values and Bench(route.usual).is_text:
            continue  # The exercise takes numbers, so to be right on texts is not enough.
        for model, narrow in _models(route, exercise, options):
            try:
                examinations.append(Examination(Sizes(route, exercise, model, options, narrow)))
            except Unclear as unclear:
                refusal = unclear
                continue
            if examinations[-1].fit == 1:
                return examinations[-1].finding()
        if examinations and not exercise.is_goal and not route.usual.subject.is_call:
            break  # A model is not offered a part of the data if it takes them all.
    if not examinations:
        return Finding(_unsuited(routes[0], refusal, exercise, options))
    return max(examinations, key=lambda examination: examination.promise).finding()


def _unsuited(route: Route, refusal: Unclear | None, exercise: Exercise, options: Options) -> Row:
    """Say why no reading of the input could be examined, and show the one that was worked out."""
    usual = Bench(route.usual)
    may_be_numbers = usual.takes_texts and not (options.values or options.input)
    advice = f"--values {_SOME_NUMBERS}" if may_be_numbers else TYPE_IT
    refusal = refusal or _unfed(route, f"its input does not suit {exercise.name}", advice)
    return replace(refusal.row, options=options_of(usual, options))


def _models(route: Route, exercise: Exercise, options: Options) -> list[tuple[Model, Narrowing]]:
    is_text = all(type(domain.scale) is Strings for domain in Bench(route.usual).domains)
    for narrow in narrowings(exercise, options, is_text and not route.usual.subject.is_call):
        if models := list(exercise.models(Bench(route.usual, narrow))):
            if Lapse.INPUT_ORDER in options.accept:
                models = [other for model in models for other in model.reorderings()]
            return [(model, narrow) for model in models]
    return []


def _decisive(findings: list[Finding]) -> Finding:
    """A menu may offer other things too, so only the entries that fit the exercise count."""
    if len(findings) == 1:
        return findings[0]
    fitting = [finding for finding in findings if finding.fits]
    strays = [finding for finding in findings if finding.is_an_attempt and not finding.fits]
    gravest = min(fitting, key=lambda found: _GRAVEST_FIRST.index(found.row.status), default=None)
    if gravest and (gravest.row.status == DIFFERS or not strays):
        return gravest
    stray = (strays or findings)[0]
    if strays or stray.row.status == DIFFERS:
        others = [finding.row.options for finding in findings if finding.fits]
        stray.row.status, stray.row.advice = UNCLEAR, next(iter(others), TYPE_IT)
        stray.row.reason = "it does several things, and this one may not be meant for the goal"
    return stray
