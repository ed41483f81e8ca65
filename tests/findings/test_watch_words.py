"""The user's own details are found however they are written, and not in other words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.findings.text.matching import matches
from privacy_guard.findings.text.passage import Passage
from privacy_guard.findings.text.rules.watch_words import watch_words


def found(text, *details):
    return [text[slice(*match.span)] for match in watch_words(Passage(text), details)]


@pytest.mark.parametrize(
    ("detail", "written"),
    [
        ("Zoë", "ZOE"),
        ("Zoe", "Zoë"),
        ("Renée Roux", "Rene\u0301e  Roux"),
        ("Søren Łuczak", "soren.luczak"),
        ("Müller", "MUELLER"),
        ("Mueller", "Müller"),
        ("Ольга", "ОЛЬГА"),
        ("Anna Keller", "AnnaKeller"),
        ("Anna Keller", "Keller, Anna"),
        ("Anna Keller", "Anna Ke11er"),
        ("Anna Keller", "Anna Keler"),
        ("Ovarnham", "0vamham"),
        ("Ovarnham", "Ovarn ham"),
        ("Ovarnham", "Ovarnhan"),
        ("Maria", "Mar1a"),
        ("Becker", "Beeker"),
        ("Justin", "J U S T I N"),
        ("AB12 CDE", "AB12CDE"),
        ("AB12CDE", "A8I2 CDE"),
        ("M-AB 1234", "M AB 1234"),
        ("48 Juniper Street", "48 Juniper St"),
        ("48 Juniper Street", "JUNIPER STREET"),
        ("Mill Rd.", "Mill Road"),
        ("Lindenstraße 5", "Lindenstr. 5"),
        ("Lindenstraße", "LindenstraBe"),
        ("St Mary's School", "St. Mary’s school"),
    ],
)
def test_a_detail_is_found_however_it_is_written(detail, written):
    assert found(f"Ask for {written} (today)", detail) == [written]


@pytest.mark.parametrize(
    ("detail", "text", "part"),
    [
        ("Ann", "Ann's party", "Ann"),
        ("Anna", "anna1987", "anna"),
        ("Marta", "MyMartaPhotos", "Marta"),
        ("Anna Keller", "mail to xannakellerx", "annakeller"),
        ("王伟", "这是王伟的家", "王伟"),
    ],
)
def test_a_detail_is_found_beside_other_text(detail, text, part):
    assert found(text, detail) == [part]


@pytest.mark.parametrize(
    ("detail", "text"),
    [
        ("Ann", "Annual planning, Joann, an n, Amn, 4ann7, AnnOuncement"),
        ("Anna", "Hannah, Savanna, Anne, an na"),
        ("Don", "I don't know"),
        ("Allen", "an alien"),
        ("Li", "List 11 LL"),
        ("Mark", "Market, bookmark, Mart, Park"),
        ("Justin", "just in time, Austin, adjusting"),
        ("Carter", "career, Charter, Carted"),
        ("Christian", "Christianity"),
        ("AB12 CDE", "AB13 CDE"),
        ("07700 900123", "07700 900124"),
        ("Anna Keller", "Anna and Paul Keller, Hans Keller"),
        ("1 The Street", "cross the road"),
    ],
)
def test_other_words_are_not_taken_for_it(detail, text):
    assert found(text, detail) == []


def test_details_that_overlap_are_one_match_and_each_repeat_is_its_own():
    assert found("Anna Keller, or Anna", "Anna", "Anna Keller") == ["Anna Keller", "Anna"]


def test_a_value_that_starts_with_a_detail_is_still_found_whole():
    spans = {m.kind: m.span for m in matches(Passage("anna.k1987@gmail.com"), ["Anna"])}
    assert (spans["watch_word"], spans["email"]) == ((0, 4), (0, 20))


@given(st.text(max_size=40), st.text(max_size=12))
def test_any_text_and_any_detail_give_spans_within_the_text(text, detail):
    text = f"{text} {detail}"
    for match in watch_words(Passage(text), [detail]):
        assert 0 <= match.span[0] < match.span[1] <= len(text)
        assert not match.detail
