import os
from datetime import datetime

import pytest

import tornei
from tornei.runtime.errors import InOutError
from tornei.runtime.files import BinaryFile, Disk, ScratchDisk, TextFile

either_disk = pytest.mark.parametrize("kind", [Disk, ScratchDisk])


def error_of(action, *arguments):
    with pytest.raises(InOutError) as raised:
        action(*arguments)
    return raised.value.code


def text_file(host, name):
    file = TextFile()
    file.assign(host, name)
    return file


def write(host, name, text, **options):
    file = text_file(host, name)
    file.rewrite(host, **options)
    file.write(host.code_page.to_program(text))
    file.close(host)


def first_line(host, name):
    file = text_file(host, name)
    file.reset(host)
    return host.code_page.to_user(file.read_string(None))


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@either_disk
@pytest.mark.parametrize(
    "name", ["DATI.DAT", "C:\\TP\\DATI.DAT", "a:dati.dat", "\\TP\\BIN\\Dati.Dat", "c:/tp/dati.dat "]
)
def test_a_dos_name_finds_the_file_beside_the_program(folder, kind, name):
    beside = folder.parent / "programs"
    beside.mkdir()
    (beside / "Dati.dat").write_text("found")
    assert kind(beside).find(name) == beside / "Dati.dat"
    with kind(beside).open(name, "rb") as stream:
        assert stream.read() == b"found"


@either_disk
@pytest.mark.parametrize(
    "name",
    [
        "../secret",
        "..\\SECRET",
        "C:\\..\\secret",
        "missing/../../secret",
        "{outside}/secret",
        "{outside}/missing",
        "{outside}/inside-too/secret",
        "link",
        "LINK",
        "dangling",
        "door/secret",
        "DOOR\\secret",
        "loop/../door/secret",
        "{outside}/inside/loop/../door/secret",
        ".git/config",
        ".profile",
    ],
)
def test_nothing_outside_can_be_reached(folder, kind, name):
    outside = folder.parent
    for place in (outside, outside / "inside-too", folder / ".git"):
        place.mkdir(exist_ok=True)
        (place / "secret").write_text("secret")
    (folder / "link").symlink_to(outside / "secret")
    (folder / "dangling").symlink_to(outside / "missing")
    (folder / "door").symlink_to(outside)
    (folder / "loop").symlink_to("loop")
    (folder / "mine").write_text("mine")
    disk, name, before = kind(folder), name.format(outside=outside), snapshot(outside)
    for mode in ("rb", "r+b", "w+b"):
        assert error_of(disk.open, name, mode) == 5
    for action in (disk.erase, disk.make_folder, disk.remove_folder, disk.change_folder):
        assert error_of(action, name) == 5
    assert error_of(disk.rename, "mine", name) == error_of(disk.rename, name, "taken") == 5
    assert disk.entry(name) is None
    assert [entry.name for entry in disk.entries("")] == ["mine"]
    assert snapshot(outside) == before


def test_an_allowed_folder_is_reached(folder, make_host):
    (folder.parent / "data.txt").write_text("allowed")
    assert first_line(make_host(disk=Disk(folder, [folder.parent])), "../DATA.TXT") == "allowed"


@either_disk
def test_odd_names_are_errors_for_ioresult(folder, kind):
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to("loop")
    disk = kind(folder)
    names = ["pipe", ".", "missing", "no/such", "x" * 5000, "\0", "loop", "\udc80\ud800"]
    assert [error_of(disk.open, name, "rb") for name in names] == [5, 5, 2, 3, 2, 2, 2, 2]


def test_a_scratch_disk_changes_nothing_of_the_users(folder, make_host):
    for name in ("kept", "erased", "renamed"):
        (folder / name).write_text(name)
    before, host = snapshot(folder), make_host(disk=ScratchDisk(folder))
    write(host, "KEPT", " and more", append=True)
    host.disk.erase("erased")
    host.disk.make_folder("new")
    host.disk.rename("renamed", "new\\name")
    assert [first_line(host, "kept"), first_line(host, "NEW/NAME")] == ["kept and more", "renamed"]
    assert [entry.name for entry in host.disk.entries("")] == ["kept", "new"]
    gone = {"erased": None, "renamed": None}
    assert host.disk.written() == {"kept": b"kept and more", "new/name": b"renamed", **gone}
    assert host.hidden_inputs == {"a file"}
    assert snapshot(folder) == before


def test_a_file_that_is_only_read_does_not_count_as_written(folder):
    (folder / "data").write_text("data")
    disk = ScratchDisk(folder)
    disk.open("data", "r+b").close()
    assert disk.written() == {}


def test_a_host_without_a_disk_sees_no_file_of_the_users(folder, make_host):
    (folder / "mine").write_text("mine")
    host = make_host()
    write(host, "its", "its own")
    assert first_line(host, "its") == "its own"
    assert error_of(first_line, host, "mine") == 2


@either_disk
def test_the_disk_fills_up(folder, make_host, kind):
    host, file = make_host(disk=kind(folder)), BinaryFile(None)
    file.assign(host, "huge")
    file.open(host, "w+b", 1)
    file.seek(kind.CAPACITY)
    assert error_of(file.write_bytes, b"x") == error_of(file.truncate) == 101
    host.finish()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp437"])
def test_a_text_file_is_read_and_added_to_as_it_was_saved(folder, make_host, encoding):
    (folder / "names.txt").write_text("città", encoding=encoding)
    host = make_host(disk=Disk(folder))
    assert first_line(host, "names.txt") == "città"
    write(host, "names.txt", " è", append=True)
    assert (folder / "names.txt").read_text(encoding=encoding) == "città è"


@pytest.mark.parametrize(("source", "file"), [("cp850", "cp850"), ("cp1252", "utf-8")])
def test_only_a_program_saved_under_dos_writes_a_dos_page(folder, make_host, source, file):
    write(make_host(disk=Disk(folder), encoding=source), "new.txt", "città")
    assert (folder / "new.txt").read_text(encoding=file) == "città"


def test_append_writes_over_a_closing_ctrl_z(folder, make_host):
    (folder / "old.txt").write_bytes(b"one\r\n\x1a\x1a")
    write(make_host(disk=Disk(folder)), "old.txt", "two\n", append=True)
    assert (folder / "old.txt").read_bytes() == b"one\r\ntwo\r\n"


def test_a_file_left_open_is_saved(folder, make_host):
    host = make_host(disk=Disk(folder))
    file = text_file(host, "C:\\TP\\OUT.TXT")
    file.rewrite(host)
    file.write("saved")
    host.finish()
    assert (folder / "OUT.TXT").read_text() == "saved"


def dos_program(statements):
    variables = "var f: Text; stamp: Longint; bits: Word; found: SearchRec;"
    return tornei.load_text(f"uses Dos; {variables} begin Assign(f, 'data'); {statements} end.")


def test_a_file_keeps_the_time_that_was_set_while_it_was_open(folder):
    ended = dos_program("""Rewrite(f); Write(f, 'pending'); SetFTime(f, $1C2F6000); Close(f);
      Rename(f, 'copy'); GetFTime(f, stamp); Write(stamp = $1C2F6000)""").run()
    assert ended.output == "TRUE"
    assert (folder / "copy").stat().st_mtime == datetime(1994, 1, 15, 12).timestamp()


def test_attributes_hide_and_protect_a_file(folder):
    (folder / "data").write_text("kept")
    ended = dos_program("""SetFAttr(f, ReadOnly + Hidden); GetFAttr(f, bits); Write(bits, ' ');
      FindFirst('*.*', Archive, found); Write(DosError, ' ');
      FindFirst('*.*', AnyFile, found); Write(found.Name); Erase(f)""").run()
    assert (ended.output, ended.exit_code) == ("3 18 data", 5)
    assert ended.files.changed == (folder / "data",)
    freed = dos_program("GetFAttr(f, bits); Write(bits); SetFAttr(f, Archive); Rewrite(f)").run()
    assert (freed.output, freed.exit_code) == ("33", 0)


def test_a_protected_file_keeps_its_time_and_attributes(folder):
    (folder / "data").touch(0o755)
    setting = "SetFAttr(f, ReadOnly); Write(DosError); SetFTime(f, 0); Write(DosError)"
    ended = dos_program(setting).run()
    assert (ended.output, bool(ended.files)) == ("55", False)
