"""Tells from a program's text which of its written values are meant as a count.

On every run, the number of values and a position that was left at the last value are equal.
"""

import ast
from collections.abc import Hashable

from tornei.classroom.files import names_in
from tornei.ir import tree
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Subject


def count_sites(subject: Subject) -> set[Hashable]:
    """Give the sites that write a number which was typed, or a tally that steers no loop."""
    if isinstance(subject, Script):
        return _in_python(subject)
    return _in_pascal(subject.nodes) if isinstance(subject, PascalSubject) else set()


def _in_pascal(nodes: list[tree.Node]) -> set[Hashable]:
    def variables(*code: tree.Node) -> set[object]:
        return {*filter(None, map(tree.variable_of, tree.walk(*code)))}

    def is_count(store: tree.Assign) -> bool:
        kinds = {*map(type, tree.walk(store.value))}
        is_tally = tree.Current in kinds or variables(store.target) <= variables(store.value)
        return tree.Incoming in kinds or (is_tally and steering.isdisjoint(variables(store.target)))

    loops = (node for node in nodes if isinstance(node, tree.While | tree.Repeat))
    steering = variables(*(loop.condition for loop in loops))
    stores = (node for node in nodes if isinstance(node, tree.Assign) and is_count(node))
    counts = {tree.variable_of(store.target) for store in stores}
    written = (node for node in nodes if isinstance(node, tree.Spelled))
    return {site.span.start for site in written if variables(site) <= counts}


def _in_python(script: Script) -> set[Hashable]:
    typed, tallies, steering = {"len"}, set(), set()
    for node in ast.walk(script.module):
        match node:
            case ast.While(test):
                steering |= names_in(test)
            case ast.Assign([target], value) if names_in(value) & {"input", "len"}:
                typed |= names_in(target)
            case ast.Assign([target], value) if names_in(target) <= names_in(value):
                tallies |= names_in(target)
            case ast.AugAssign(target):
                tallies |= names_in(target)
    counts = typed | (tallies - steering)
    return {at for at, site in enumerate(script.print_sites) if names_in(site) & counts}
