"""Where units and includes are looked for."""

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main
from tornei.program import finding

PROGRAM = "uses Stuff; begin Writeln(N) end."


def unit(number):
    return f"unit Stuff; interface const N = {number}; implementation end."


@pytest.fixture
def disk(tmp_path, monkeypatch):
    def make(files):
        for name, text in {"games/p.pas": PROGRAM, **files}.items():
            (path := tmp_path / "disk" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        monkeypatch.chdir(tmp_path / "disk")

    return make


def test_the_order_is_beside_then_units_then_the_current_folder(disk, tmp_path):
    places = ["games/stuff.pas", "../lib/STUFF.PAS", "Stuff.pas", "deep/down/stuff.pas"]
    disk({place: unit(number) for number, place in enumerate(places)})
    for number, place in enumerate(places):
        assert tornei.load("games/p.pas", units=["../lib"]).run().output == f"{number}\n"
        (tmp_path / "disk" / place).unlink()


def test_copies_of_one_text_are_one_unit_and_a_remark_names_it(disk):
    disk({"a/STUFF.PAS": unit(7), "b/stuff.pas": unit(7)})
    program = tornei.load("games/p.pas")
    assert program.run().output == "7\n"
    assert program.remarks == ["Stuff.pas is not beside the program, so a/STUFF.PAS is used."]


def test_two_versions_are_named_and_the_option_chooses(disk):
    disk({"a/stuff.pas": unit(1), "b/stuff.pas": unit(2)})
    with pytest.raises(tornei.CompileError, match=r"a/stuff.pas, b/stuff.pas.*--units"):
        tornei.load("games/p.pas")
    assert CliRunner().invoke(main, ["run", "games/p.pas", "--units", "b"]).stdout == "2\n"


def test_an_include_is_found_without_its_old_folder(disk):
    disk({"games/p.pas": r"{$I C:\TP\N.INC} begin Write(N) end.", "inc/n.inc": "const N = 3;"})
    assert tornei.load("games/p.pas").run().output == "3"


def test_hidden_folders_and_links_out_of_reach_are_not_searched(disk, tmp_path):
    disk({".old/stuff.pas": unit(1), "../outside.pas": unit(2), "lib/other.pas": ""})
    (tmp_path / "disk/lib/stuff.pas").symlink_to(tmp_path / "outside.pas")
    with pytest.raises(tornei.CompileError, match="there is no unit Stuff"):
        tornei.load("games/p.pas")


def test_a_folder_too_large_to_list_is_not_searched(disk, monkeypatch):
    disk({"a/stuff.pas": unit(1)})
    monkeypatch.setattr(finding, "MOST_FILES_SEARCHED", 3)
    with pytest.raises(tornei.CompileError, match="--units"):
        tornei.load("games/p.pas")


def test_a_folder_of_units_stays_out_of_the_programs_reach(disk):
    writer = "uses Stuff; var f: Text; begin Assign(f, '../lib/x.txt'); Rewrite(f) end."
    disk({"games/p.pas": writer, "../lib/stuff.pas": unit(1)})
    assert tornei.load("games/p.pas", units="../lib").run().exit_code == 5
