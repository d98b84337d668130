"""Says where in the Pascal source a probe's site is, for messages and for traces."""

from pathlib import Path

from tornei.emit.probe import Site
from tornei.ir import tree
from tornei.syntax.source import Span
from tornei.tracing import record

_BRANCHES = {"arm": "case arm", "loop": "loop body"}


def place_of(span: Span) -> str:
    return f"{Path(span.source.name).name}:{span.line}"


def describe_branch(site: Site) -> str:
    return f"{place_of(site.node.span)} {_BRANCHES.get(site.role, site.role)}"


def recorded_site(site: Site) -> record.Site:
    node, span = site.node, site.node.span
    operator = "in" if isinstance(node, tree.Membership) else ""
    end_line, last_column = span.source.locate(max(span.start, span.end - 1))
    return record.Site(
        Path(span.source.name).name,
        span.line,
        span.column,
        end_line,
        last_column + 1,
        site.routine.name if site.routine else "",
        node.operator if isinstance(node, tree.Comparison) else operator,
    )
