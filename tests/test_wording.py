from hypothesis import given
from hypothesis import strategies as st

from privacy_guard import wording
from privacy_guard.messages import Message
from privacy_guard.report import THRESHOLD, Finding, FindingKind, Report, Verdict
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.store.settings import Settings


def test_the_headline_names_only_sure_reasons():
    def headline(verdict=Verdict.PRIVATE, **categories):
        return wording.headline(
            Report("a", verdict, 0.9, verdict is Verdict.PRIVATE, categories=categories)
        )

    assert headline(portrait=0.85, children=0.9) == "This photo looks private: children, portrait"
    assert headline(children=0.6, portrait=0.55) == "This photo looks private: children"
    assert headline(children=0.4) == headline() == "This photo looks private"
    assert headline(Verdict.PUBLIC, children=0.9) == "This photo looks fine"


def judged(score, *findings, **categories):
    verdict = Verdict.PRIVATE if score >= THRESHOLD else Verdict.PUBLIC
    report = Report("a", verdict, score, categories=categories, findings=findings)
    return apply_policy(report, Settings())


PLACE = Finding(FindingKind.LOCATION, True, "near Arezzo, Italy")
EMAIL = Finding(FindingKind.EMAIL, True, "a•••@example.org")
CARD = Finding(FindingKind.CONCEPT, True, "a bank card")
SERIAL = Finding(FindingKind.CAMERA, False, "serial number")


def test_findings_lead_the_headline_of_a_photo_that_looks_fine():
    assert wording.headline(judged(0.1, PLACE)) == "This photo gives away where it was taken"
    assert wording.headline(judged(0.1, EMAIL, EMAIL)) == "This photo gives away an email address"
    assert wording.headline(judged(0.1, CARD)) == "This photo seems to show a bank card"
    assert wording.summary(judged(0.9, PLACE, children=0.9)) == "Looks private: children, location"
    assert wording.summary(judged(0.1, SERIAL)) == "Looks fine"


def test_findings_are_listed_once_and_warnings_first():
    assert wording.finding_lines(judged(0.1, SERIAL, PLACE, PLACE)) == [
        ("Location: near Arezzo, Italy", True),
        ("Camera: serial number", False),
    ]


@given(st.sampled_from(FindingKind), st.text())
def test_every_finding_is_worded_on_one_line(kind, detail):
    report = judged(0.1, Finding(kind, True, Message("masked_value", value=detail)))
    for text in (wording.finding_text(report.findings[0]), wording.headline(report)):
        assert len(text.splitlines()) == 1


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
