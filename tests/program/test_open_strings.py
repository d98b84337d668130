import pytest

import tornei
from tornei.translate import translate


def test_an_open_string_has_the_capacity_of_its_argument():
    source = """
    procedure Fill(var s: OpenString); begin s := 'abcdefgh'; Write(High(s), SizeOf(s), ' ') end;
    procedure PassOn(var s: OpenString); begin Fill(s) end;
    var short: string[3]; long: string;
    begin Fill(short); Write(short); PassOn(short); Write(short); Fill(long); Write(long) end."""
    assert tornei.load_text(source).run().output == "34 abc34 abc255256 abcdefgh"


def test_it_is_not_translated_into_a_plain_string():
    program = tornei.load_text("procedure P(var s: OpenString); begin end; begin end.")
    with pytest.raises(tornei.CompileError, match="OpenString cannot be translated"):
        translate(program.tree)
