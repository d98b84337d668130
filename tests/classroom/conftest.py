import re

import pytest
from classroom.labelled import VARIABLES

from tornei.classroom.grading import row_of
from tornei.classroom.options import Options, parse_range


@pytest.fixture
def row(tmp_path, monkeypatch):
    """Marks a few statements of Pascal, or a Python file. A model may be given in the same way."""
    monkeypatch.setattr("tornei.classroom.examination.SAMPLES", 100)
    monkeypatch.setattr("tornei.classroom.examination._SECONDS", 0.25)
    monkeypatch.setattr("tornei.classroom.grading.counts_of", lambda bench: None)

    def saved(name, code):
        is_python = re.search(r"\b(print\(|def )", code)
        path = tmp_path / f"{name}{'.py' if is_python else '.pas'}"
        path.write_text(code if is_python else f"{VARIABLES}\nbegin\n{code}\nend.")
        return path

    def row(expect, values, code, **options):
        if isinstance(expect, str) and "(" in expect:
            expect = saved("model", expect)
        values = values and parse_range(values)
        return row_of(saved("pupil", code), Options(expect, values, timeout=120, **options))

    return row
