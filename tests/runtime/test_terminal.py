"""Programs on a real terminal, which tmux provides and reads back."""

import os
import select
import subprocess
import sys

import pytest

MENU = """
uses Crt;
const Items: array[1..3] of string[5] = ('Play', 'Score', 'Quit');
var chosen, i: Integer; key: Char; name: string;
begin
  ClrScr;
  GotoXY(10, 2); Write(#201#205#187);
  chosen := 1;
  repeat
    for i := 1 to 3 do begin
      if i = chosen then TextAttr := Yellow + 16 * Blue else NormVideo;
      GotoXY(10, 2 + i); Write(Items[i]);
      NormVideo; Write(Copy(' <', 1, 2 * Ord(i = chosen))); ClrEol
    end;
    key := ReadKey;
    if (key = #0) and (ReadKey = #80) then Inc(chosen)
  until key = #13;
  Window(20, 10, 29, 11);
  Write('Name: '); Readln(name);
  Writeln(Items[chosen]); Write(name)
end.
"""
GAME = """
uses Crt;
var x: Integer; key: Char;
begin
  CursorOff; TextColor(LightRed); ClrScr;
  x := 1;
  repeat
    GotoXY(1, 25); Write('*':x);
    Delay(10);
    key := ' ';
    if KeyPressed then key := ReadKey;
    if (key = #0) and (ReadKey = #77) then Inc(x);
    if key = 'z' then x := x div (x - x)
  until key = #27
end.
"""


def test_a_menu(terminal):
    terminal.run(MENU)
    assert terminal.lines_with("Quit")[1:3] == [" " * 9 + "╔═╗", " " * 9 + "Play <"]
    terminal.press("Down")
    terminal.lines_with("\x1b[93m\x1b[44mScore", "-e")
    terminal.press("Enter", "A", "d", "x", "BSpace", "à", "Up", "Enter")
    lines = terminal.lines_with("restored after 0")
    assert lines[9:12] == [" " * 19 + "Score", " " * 19 + "Adà", "restored after 0"]


@pytest.mark.parametrize(("key", "code"), [("Escape", 0), ("z", 200), ("C-c", 130)])
def test_however_a_game_ends_the_terminal_is_put_back(terminal, key, code):
    terminal.run(GAME, rows=24)
    assert terminal.lines_with("*")[23] == "*"
    terminal.press("Right", "Right")
    terminal.lines_with("  *")
    assert terminal.ask("display", "-p", "#{cursor_flag}") == "0\n"
    terminal.press(key)
    terminal.lines_with(f"restored after {code}")
    assert terminal.ask("display", "-p", "#{cursor_flag}") == "1\n"


@pytest.mark.parametrize("rows", [10, 40])
def test_lines_that_scroll_away_are_in_the_history(terminal, rows):
    terminal.run("uses Crt; var i: Byte; begin ClrScr; for i := 1 to 60 do Writeln(i) end.", rows)
    lines = terminal.lines_with("restored", "-S", "-")
    assert list(filter(None, lines)) == [*map(str, range(1, 61)), "restored after 0"]


def test_a_short_output_is_still_in_view_after_the_run(terminal):
    terminal.run("uses Crt; begin TextColor(Red); ClrScr; Write('first line') end.", rows=24)
    assert terminal.lines_with("restored")[:2] == ["first line", "restored after 0"]


def test_a_small_font_gives_fifty_rows(terminal):
    terminal.run("uses Crt; begin TextMode(C80 + Font8x8); GotoXY(3, 48); Write('low') end.", 50)
    assert terminal.lines_with("restored")[47] == "  low"


def test_a_program_cannot_set_the_title(terminal):
    terminal.run("var s: string; begin Write('Title? '); Readln(s); Writeln(#27']2;', s, #7) end.")
    terminal.lines_with("Title?")
    terminal.press("mine", "Enter")
    assert terminal.lines_with("restored")[:2] == ["Title? mine", "←]2;mine"]
    assert "mine" not in terminal.ask("display", "-p", "#{pane_title}")


def test_a_terminal_is_asked_nothing_and_modifiers_reach_readkey(tmp_path):
    (tmp_path / "keys.pas").write_text("""uses Crt; var c: Char; s, code: string; begin
      ClrScr; KeyPressed; Write('go');
      repeat c := ReadKey; Str(Ord(c), code); s := s + code + ',' until c = 'q';
      Writeln(s, 'done') end.""")
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color"}
    command = [sys.executable, "-m", "tornei", "run", tmp_path / "keys.pas", "--timeout", "60"]

    def read_until(text):
        shown = b""
        while text not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment):
        opening = read_until(b"go")
        os.write(ours, b"\x1b[Z\x1b[1;5D\x1b[1;2P\x1b[1;6C\x1bXq")
        closing = read_until(b"done")
    os.close(ours)
    os.close(theirs)
    assert b"\x1bP" not in opening and b"\x1b[6n" not in opening
    assert b"0,15,0,115,0,84,0,116,0,45,113," in closing
