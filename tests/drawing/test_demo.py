from pathlib import Path

from click.testing import CliRunner

from tornei.cli import main


def test_the_story_fits_a_screen_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["demo"])
    lines = result.stdout.splitlines()
    assert result.exit_code == 0
    assert len(lines) <= 45 and max(map(len, lines)) <= 80
    assert [line.split()[-2] for line in lines if line.endswith("matches")] == ["7", "10", "9"]
    verdicts = [line.split(":")[0] for line in lines if line.startswith(("proved", "differs"))]
    assert verdicts == ["proved", "proved", "differs", "proved"]
    assert not list(tmp_path.iterdir())


def test_pictures_go_to_the_folder(tmp_path):
    assert CliRunner().invoke(main, ["demo", str(tmp_path / "new/folder")]).exit_code == 0
    written = {path.name for path in (tmp_path / "new/folder").iterdir()}
    assert {"max.svg", "minmax.svg", "stnd.svg", "stnd-replay.html"} <= written


def test_a_folder_that_cannot_be_made():
    result = CliRunner().invoke(main, ["demo", str(Path(__file__) / "folder")])
    assert result.exit_code == 2
    assert "cannot make" in result.stderr
