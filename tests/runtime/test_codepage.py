import pytest
from hypothesis import given
from hypothesis import strategies as st

from tornei.runtime.codepage import DOS_PAGES, CodePage, code_page_for


@given(st.sampled_from(DOS_PAGES), st.text(st.characters(max_codepoint=0x2600)))
def test_any_text_survives_the_round_trip_at_the_same_length(name, text):
    page = code_page_for(name, "")
    assert len(page.to_program(text)) == len(text)
    assert page.to_user(page.to_program(text)) == text


@pytest.mark.parametrize("name", DOS_PAGES)
def test_ord_inverts_chr(name):
    page, every_char = CodePage(name), "".join(map(chr, range(256)))
    assert page.to_program(page.to_user(every_char)) == every_char


@pytest.mark.parametrize(
    ("encoding", "literals", "code", "shown"),
    [
        ("ascii", "", 201, "╔"),
        ("utf-8", "città", 133, "à"),
        ("windows-1252", "não", 198, "ã"),
        ("utf-8", "żółć", 136, "ł"),
        ("windows-1251", "Привет", 128, "А"),
        ("IBM852", "", 136, "ł"),
    ],
)
def test_the_page_is_the_one_that_holds_the_literals(encoding, literals, code, shown):
    assert code_page_for(encoding, literals).to_user(chr(code)) == shown
