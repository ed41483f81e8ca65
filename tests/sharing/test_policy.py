from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.messages import Message
from privacy_guard.report import WHOLE, Because, Finding, FindingKind, Report, Tag, Tags, Verdict
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.store.corrections import Correction
from privacy_guard.store.settings import Sensitivity, Settings
from privacy_guard.wording import CATEGORY_NAMES, because, headline

UNCHECKED = Report.unchecked("a", "The file is empty.")


def photo(score=0.9, cosine=1.0, **categories):
    embedding = np.array([cosine, (1 - cosine**2) ** 0.5], "<f2").tobytes()
    verdict = Verdict.PRIVATE if score >= 0.5 else Verdict.PUBLIC
    return Report("a", verdict, score, categories=categories, embedding=embedding)


def said(report, warn):
    return Correction(0, 0, "a", warn, report.categories, report.embedding)


def warns(report, *corrections, site="", **settings):
    return apply_policy(report, Settings(**settings), corrections, site).warn


def test_the_three_levels():
    for score, expected in {0.2: "---", 0.3: "--w", 0.5: "-ww", 0.85: "www"}.items():
        found = [warns(photo(score), sensitivity=level) for level in Sensitivity]
        assert found == [mark == "w" for mark in expected]


def test_a_warning_is_muted_only_if_every_category_found_is():
    assert not warns(photo(portrait=0.9, children=0.2), muted=["portrait"])
    assert warns(photo(portrait=0.9, children=0.6), muted=["portrait"])
    assert warns(photo(portrait=0.3), muted=["portrait"])


def test_trust_covers_that_site_alone():
    trusted = {"trusted_sites": ["example.org"]}
    assert not warns(photo(), site="https://www.example.org", **trusted)
    for site in ("https://a.example.org", "https://example.org.evil", "https://example.org:81", ""):
        assert warns(photo(), site=site, **trusted)


def test_one_correction_reaches_the_same_scene_and_several_reach_further():
    fine = said(photo(portrait=0.9), warn=False)
    assert not warns(photo(cosine=0.85, portrait=0.9), fine)
    assert warns(photo(cosine=0.65, portrait=0.9), fine)
    assert not warns(photo(cosine=0.65, portrait=0.9), *[fine] * 5)
    assert warns(photo(cosine=0.95, portrait=0.9, children=0.6), *[fine] * 10)


def test_should_have_warned_beats_a_low_score_and_a_mute():
    missed = photo(0.1, home=0.6)
    report = apply_policy(missed, Settings(muted=["home"]), [said(missed, warn=True)])
    assert (report.verdict, report.warn, report.because) == ("public", True, Because.CORRECTED)
    assert headline(report) == "This photo may be private: inside a home"
    assert not warns(photo(0.1, cosine=0.6, home=0.6), said(missed, warn=True))


@pytest.mark.parametrize("category", ["identity", "money"])
def test_corrections_never_silence_identity_or_money(category):
    report = photo(text=0.9, **{category: 0.35})
    assert warns(report, *[said(report, warn=False)] * 10)


@pytest.mark.parametrize("score", [0.1, 0.6, 0.9])
def test_only_trust_silences_a_finding(score):
    plain = photo(score, portrait=0.9)
    located = replace(plain, findings=(Finding(FindingKind.LOCATION, True),))
    noted = replace(plain, findings=(Finding(FindingKind.CAMERA, False),))
    quiet = Settings(muted=["portrait"], sensitivity="relaxed", trusted_sites=["example.org"])
    for corrections in ([], [said(located, warn=False)] * 5):
        judged = apply_policy(located, quiet, corrections)
        assert (judged.verdict, judged.warn, judged.because) == (plain.verdict, True, "finding")
        assert not apply_policy(noted, quiet, corrections).warn
    assert not apply_policy(located, quiet, site="https://example.org").warn


@given(
    st.floats(0, 1),
    st.dictionaries(st.sampled_from(list(CATEGORY_NAMES)), st.floats(0, 1)),
    st.sampled_from(Sensitivity),
    st.lists(st.sampled_from(list(CATEGORY_NAMES))),
    st.lists(st.booleans(), max_size=4),
)
def test_unchecked_always_warns_and_each_departure_is_explained(score, shown, level, muted, words):
    report, settings = photo(score, **shown), Settings(sensitivity=level, muted=muted)
    corrections = [said(report, warn) for warn in words]
    assert apply_policy(UNCHECKED, settings, corrections).warn
    judged = apply_policy(report, settings, corrections)
    assert bool(because(judged)) == (judged.warn != (score >= 0.5))


def test_a_category_that_careful_names_has_a_tag_only_while_it_warns():
    child, poppy = Tag("child", 0.6, 1.0), Tag("poppy", 0.9, -1.0)
    report = Report(
        "a",
        Verdict.PUBLIC,
        0.3,
        categories={"children": 0.7},
        tags=Tags(concrete=(poppy,)),
        backing={"children": Tags(concrete=(child,))},
    )
    careful = apply_policy(report, Settings(sensitivity="careful"))
    assert careful.tags.concrete == (child, poppy)
    assert apply_policy(careful, Settings()).tags == report.tags


def page(score, *findings, **categories):
    return replace(photo(score, **categories), findings=findings, is_read=True)


BALANCE = Finding(FindingKind.CONTENT, True, Message("money"), WHOLE)


def test_reading_decides_both_ways_and_leaves_the_verdict():
    empty, told = (apply_policy(r, Settings()) for r in (page(0.9, text=0.9), page(0.1, BALANCE)))
    assert (empty.verdict, empty.warn, empty.because) == ("private", False, Because.READING)
    assert (told.verdict, told.warn, told.because) == ("public", True, Because.READING)
    assert headline(empty) == "This photo looks fine"
    assert headline(told) == "This photo seems to show someone’s finances"
    both = apply_policy(page(0.9, BALANCE, text=0.9), Settings())
    assert (both.warn, both.because) == (True, None)


def test_a_location_warns_of_itself_on_a_page_that_reading_has_cleared():
    report = apply_policy(page(0.9, Finding(FindingKind.LOCATION, True), text=0.9), Settings())
    assert (report.warn, report.because) == (True, Because.FINDING)


def test_muting_and_corrections_silence_what_a_text_is_about_but_no_value_in_it():
    card = Finding(FindingKind.CARD_NUMBER, True, box=WHOLE)
    report = page(0.9, BALANCE, text=0.9)
    assert not warns(report, muted=["text", "money"])
    assert warns(report, muted=["text"])
    assert not warns(report, said(report, warn=False))
    assert warns(page(0.9, BALANCE, card, text=0.9), muted=["text", "money"])
    assert warns(apply_policy(report, Settings(muted=["text", "money"])))
