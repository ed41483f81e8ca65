"""From lines to findings, with the real tagger but no pictures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.findings.text.layout import NONE, Layout
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.strips import Strip
from privacy_guard.findings.text.understanding import find_in_text

LETTER, HEIGHT, ROW, COLUMN = 10, 20, 28, 32
SIZE = (2000, 2000)
NO_LOOK = np.zeros(768, np.float32)


def line(text, column, row):
    corner = np.array([column * COLUMN * LETTER, row * ROW], float)
    strip = Strip(corner, np.array([1.0, 0]), LETTER * len(text), HEIGHT)
    edges = np.linspace(0, 1, len(text) + 1)
    cells = [strip.point(x, y) for x in (edges[:-1], edges[1:]) for y in (0, 1)]
    return Line(text, strip, np.stack(cells, axis=1), pale=False)


def page(*rows):
    cells = ((text, x, y) for y, row in enumerate(rows) for x, text in enumerate(row.split(" | ")))
    return [line(*cell) for cell in cells if cell[0]]


def found(*rows, look=NO_LOOK):
    """The text under each box, with its kind and whether it warns."""
    result = []
    for each in find_in_text(page(*rows), SIZE, 0, look):
        if each.kind != "content":
            left, top, right, _ = (round(edge * SIZE[0]) for edge in each.box)
            column, start = (
                divmod(left // LETTER, COLUMN) if " | " in rows[top // ROW] else (0, left // LETTER)
            )
            text = rows[top // ROW].split(" | ")[column][start : start + (right - left) // LETTER]
            result.append((text, each.kind, each.warn))
    return result


@pytest.mark.parametrize(
    ("kind", "label", "value"),
    [
        ("birth_date", "Date of birth", "14/03/1979"),
        ("birth_date", "Geburtsdatum", "02.11.1964"),
        ("birth_date", "Date de naissance", "7 juin 1988"),
        ("birth_date", "Fecha de nacimiento", "23/09/1991"),
        ("birth_date", "Data di nascita", "05/12/1957"),
        ("birth_date", "Geboortedatum", "30-01-2001"),
        ("account", "Sort code", "31-07-52"),
        ("account", "Routing number", "026013576"),
        ("account", "Kontonummer", "4471920385"),
        ("id_number", "NHS number", "943 476 5919"),
        ("id_number", "Patientennummer", "8840217"),
        ("id_number", "Codice fiscale", "BNCLRA80M41F205X"),
        ("id_number", "BSN", "473920185"),
        ("id_number", "DNI", "48213377K"),
        ("booking", "Booking reference", "QX7T2M"),
        ("booking", "Numéro de réservation", "HT-2291-48830"),
        ("secret", "CVV", "481"),
        ("secret", "Bestätigungscode", "550 912"),
    ],
)
@pytest.mark.parametrize("form", ["{}: {}", "{} | {}", "{}\n{}"])
def test_a_value_warns_beside_or_under_its_label_and_the_label_stays(kind, label, value, form):
    spots = found(*form.format(label, value).split("\n"))
    assert {text for text, _, _ in spots} == {value}
    assert any(warns for _, _, warns in spots)
    assert kind in {found_kind for _, found_kind, _ in spots}


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("I spoke to Harriet Oyelaran about the lease.", "Harriet Oyelaran"),
        ("Bitte gib Jannik den Schlüssel zurück.", "Jannik"),
        ("Tu as vu Maëlle Fontaine hier soir ?", "Maëlle Fontaine"),
        ("Mañana viene Rocío a cenar con nosotros.", "Rocío"),
        ("Ho parlato con Tommaso Ferraro del contratto.", "Tommaso Ferraro"),
        ("Kun je Wouter de Groot even terugbellen?", "Wouter de Groot"),
    ],
)
def test_a_name_in_a_sentence_is_boxed_alone_and_gives_no_warning(sentence, name):
    assert found(sentence) == [(name, "name", False)]


@pytest.mark.parametrize(
    "rows",
    [
        ("First name | Last name", "", "Date of birth | Postcode", "", "Continue"),
        ("Quantity | 12", "Version | 4.2.1", "Port | 8443", "Released | 12/03/2024"),
        ("Kontonummer", "", "Geburtsdatum", "TT.MM.JJJJ", "Weiter"),
    ],
)
def test_labels_and_plain_numbers_are_left(rows):
    assert found(*rows) == []


def test_the_head_of_a_column_labels_all_its_cells():
    rows = ["Patient | Born | Room", "Ida Lund | 04/02/1951 | 12", "Omar Said | 19/08/1983 | 7"]
    rows += ["Eva Roth | 27/11/1990 | 31"]
    assert [text for text, kind, _ in found(*rows) if kind == "birth_date"] == [
        row.split(" | ")[1] for row in rows[1:]
    ]
    heads = [each.head for each in Layout(page(*rows)).neighbours]
    assert heads == [NONE] * 3 + [0, 1, 2] * 3


def test_the_whole_of_an_address_is_boxed():
    rows = ("Deliver to", "Nadia Petrescu", "14 Alder Close", "Shrewsbury", "SY3 8QT")
    assert {text for text, _, _ in found(*rows)} == set(rows[1:])


@pytest.mark.parametrize(
    ("first", "second", "pieces"),
    [
        ("my card is 4539 1488", "0343 6467 thanks", ["4539 1488", "0343 6467"]),
        ("pay DE89 3704 0044", "0532 0130 00 today", ["DE89 3704 0044", "0532 0130 00"]),
        ("TOKEN=u8Kd02LmQp7Zx4Tb7Rw1", "Yc5Hn3Df", ["u8Kd02LmQp7Zx4Tb7Rw1", "Yc5Hn3Df"]),
    ],
)
def test_a_value_goes_on_in_the_next_line(first, second, pieces):
    assert [text for text, _, warns in found(first, second) if warns] == pieces


def test_the_line_after_a_key_is_not_always_its_rest():
    assert "HTTP/2" not in str(found("TOKEN=u8Kd02LmQp7Zx4Tb7Rw1", "HTTP/2 200"))


def test_a_value_is_boxed_wherever_it_recurs():
    spots = found("Booking reference: QX7T2M", "", "", "", "", "", "Saved as trip-qx7t2m.pdf")
    assert ["qx7t2m" in text.lower() for text, _, _ in spots] == [True, True]
    assert not any("Saved" in text for text, _, _ in spots)


def test_in_a_scene_only_patterns_warn():
    spots = found("Date of birth: 14/03/1979", "PIN: 4821", "Open daily", look=None)
    assert {kind: warns for _, kind, warns in spots} == {"birth_date": False, "secret": True}


PIECES = ["Name", ": ", "Ida", " ", "4539 1488 ", "TOKEN=", "aB3dE5fG7hJ9", "ß", "İ", "€ 12,50"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=1, max_size=8)


@given(st.lists(st.tuples(TEXTS.map("".join), st.floats(0, 2), st.floats(0, 5)), max_size=8))
def test_any_heap_of_lines_is_laid_out_once_and_gives_boxes_in_the_picture(cells):
    lines = [line(*cell) for cell in cells]
    assert sorted(i for block in Layout(lines).blocks() for i in block) == [*range(len(lines))]
    for each in find_in_text(lines, SIZE, 0, NO_LOOK):
        assert 0 <= each.box.left < each.box.right <= 1
