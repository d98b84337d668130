import pickle

import pytest
from syntax.parsing import refusal

import tornei
from tornei.errors import LimitError, TorneiError
from tornei.syntax.source import MAX_SOURCE_BYTES, decode, read_source

ITALIAN = "Il numero più grande è già nella città, perché così è più facile"
HUNGARIAN = "Kérem a következő számot, az első tömb elemei növekvő sorrendben"
POLISH = "Podaj liczbę całkowitą, największa wartość została już wyświetlona"
RUSSIAN = "Конец работы. Введите количество элементов массива"
FRAME = "╔══════════╗ ║ Menu ░▒▓ ║ ╚══════════╝"


def program(words):
    return f"begin\n  Writeln('{words}')\nend.\n"


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "p.pas").write_bytes(data)
        return tmp_path / "p.pas"

    return save


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (ITALIAN, "cp1252"),
        (ITALIAN, "cp850"),
        (HUNGARIAN, "cp852"),
        (POLISH, "cp852"),
        (POLISH, "cp1250"),
        (HUNGARIAN, "cp1250"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "cp866"),
        (FRAME, "cp437"),
    ],
)
@pytest.mark.parametrize("trailer", [b"", b"\x1a\0\xff\x03\xfe" * 20, b"\0" * 500])
def test_code_pages_are_guessed(saved, words, encoding, trailer):
    source = read_source(saved(program(words).encode(encoding) + trailer))
    assert source.text.startswith(program(words))
    assert source.guessed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["plain", "è", RUSSIAN, FRAME])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_is_known(saved, encoding, words, line_end):
    source = read_source(saved(program(words).replace("\n", line_end).encode(encoding)))
    assert (source.text, source.guessed) == (program(words), False)


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
@pytest.mark.parametrize("words", ["Entrez un numéro", "Il più grande", "Ungültige Eingabe"])
def test_a_short_phrase_is_enough(saved, words, encoding):
    assert read_source(saved(program(words).encode(encoding))).text == program(words)


@pytest.mark.parametrize("words", ["Il primo è:", "La somma è ", "non è primo", "La media è: "])
def test_a_lone_italian_verb_is_not_cyrillic_or_czech(saved, words):
    assert read_source(saved(program(words).encode("cp1252"))).text == program(words)


def test_one_accent_among_much_code(saved):
    text = "var count: Integer;\n" * 20 + program("Il maggiore è: ")
    assert read_source(saved(text.encode("cp1252"))).text == text
    # In CP437 that one byte is a letter of CP1252 too, so the user must be able to say.
    assert read_source(saved(text.encode("cp437"))).guessed
    assert read_source(saved(text.encode("cp437")), "cp437").text == text


def test_the_suits_and_escapes_of_dos_are_not_binary(saved):
    text = program("\x03\x04\x05\x06 \x1b[2J \x18\x19\x08\x1a")
    assert read_source(saved(text.encode())).text == text


def test_an_accent_late_in_a_long_file_counts(saved):
    text = "{ filler }\n" * 30_000 + program(ITALIAN)
    assert read_source(saved(text.encode("cp1252"))).text == text


def test_a_given_encoding_is_not_a_guess(saved):
    source = read_source(saved(program("è").encode("cp437")), "IBM437")
    assert (source.text, source.encoding, source.guessed) == (program("è"), "cp437", False)


def test_other_text_is_decoded_in_the_same_way():
    assert decode(RUSSIAN.encode("cp1251")) == RUSSIAN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \r\n\x1a", "is empty"),
        (bytes(range(256)) * 4, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200)), "binary"),
        (b"MZ\x90\0\x03\0\0\0\x04\0\0\0\xff\xff\0\0\xb8", "binary"),
    ],
    ids=["nothing", "blanks", "every byte", "picture", "executable"],
)
def test_files_that_are_not_source(saved, data, message):
    with pytest.raises(TorneiError, match=message):
        read_source(saved(data))


@pytest.mark.parametrize(("name", "message"), [("", "a folder"), ("no", "no such"), ("\0", "name")])
def test_paths_that_cannot_be_read(tmp_path, name, message):
    with pytest.raises(TorneiError, match=message):
        read_source(tmp_path / name)


@pytest.mark.parametrize("encoding", ["klingon", "hex", "", "idna"])
def test_unknown_encodings(saved, encoding):
    with pytest.raises(TorneiError, match="no encoding called"):
        read_source(saved(b"begin end."), encoding)


def test_the_size_limit(saved):
    with pytest.raises(LimitError, match="4,000,000 bytes"):
        read_source(saved(b" " * (MAX_SOURCE_BYTES + 1)))


def test_an_error_shows_its_line_and_a_caret():
    assert str(refusal("begin\n\tx := ;\nend.")) == (
        "main.pas:2:7: expected an expression, but found `;`\n     x := ;\n          ^"
    )


def test_an_error_shows_a_window_of_a_long_line():
    _, line, caret = str(refusal("begin " + "a; " * 500 + "? " + "b; " * 500)).splitlines()
    assert len(line) < 90
    assert line.startswith("    ...") and line.endswith("...")
    assert line[caret.index("^")] == "?"


def test_an_error_cannot_steer_a_terminal():
    assert "\x1b" not in str(refusal("begin '\x1b]0;title\x07' end."))


def test_an_error_can_cross_to_another_process():
    error = refusal("begin begin end.")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_the_replay_page_names_a_guess(saved, tmp_path):
    tornei.trace(saved(program(ITALIAN).encode("cp1252")), []).save(tmp_path / "replay.html")
    assert "p.pas was read as cp1252" in (tmp_path / "replay.html").read_text("utf-8")


def test_a_guess_is_remarked_on_once_for_a_program_and_its_units(tmp_path):
    comment = f"{{ {ITALIAN} }}"
    for name in "ab":
        unit = f"unit {name}; {comment} interface implementation end."
        (tmp_path / f"{name}.pas").write_text(unit, "cp1252")
    (tmp_path / "p.pas").write_text(f"uses a, b; {comment} begin end.", "cp1252")
    (remark,) = tornei.load(tmp_path / "p.pas").remarks
    assert "p.pas and 2 more files were read as cp1252" in remark
