import pytest
from click.testing import CliRunner

from tornei.cli import main


@pytest.fixture(autouse=True)
def results_folder(tmp_path, monkeypatch):
    """No test reads or writes the results of whoever runs it."""
    data = tmp_path / "data"
    monkeypatch.setattr("tornei.games.hanoi.results.user_data_path", lambda *_, **__: data)
    return data / "hanoi"


@pytest.fixture
def tornei(tmp_path, monkeypatch):
    """Runs the command, as in a pipe, in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, input=None: CliRunner().invoke(main, line, input, catch_exceptions=False)
