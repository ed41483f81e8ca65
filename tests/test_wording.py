from hypothesis import given
from hypothesis import strategies as st

from privacy_guard import wording
from privacy_guard.report import THRESHOLD, Report, Verdict


def test_the_headline_names_only_sure_reasons():
    def headline(verdict=Verdict.PRIVATE, **categories):
        return wording.headline(
            Report("a", verdict, 0.9, verdict is Verdict.PRIVATE, categories=categories)
        )

    assert headline(portrait=0.85, children=0.9) == "This photo looks private: children, portrait"
    assert headline(children=0.6, portrait=0.55) == "This photo looks private: children"
    assert headline(children=0.4) == headline() == "This photo looks private"
    assert headline(Verdict.PUBLIC, children=0.9) == "This photo looks fine"


@given(st.floats(0, 1, width=32))
def test_the_shown_score_falls_on_the_side_of_its_verdict(score):
    assert (wording.percent(score) >= 50) == (score >= THRESHOLD)


@given(st.text(st.characters(exclude_categories=())))
def test_any_name_becomes_one_printable_line(name):
    shown = wording.printable(name)
    assert len(shown.encode().decode().splitlines()) <= 1
    assert "\x1b" not in shown


def test_ordinary_names_are_untouched_and_reversals_are_shown():
    assert wording.printable("Grüße 写真 🙂.jpg") == "Grüße 写真 🙂.jpg"
    assert wording.printable("a\u202egpj.exe") == r"a\u202egpj.exe"
