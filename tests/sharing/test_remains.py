"""What a copy covers, and what is said to remain in it."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard import wording
from privacy_guard.checking.results import Checked, SafeCopy
from privacy_guard.media.source import Source
from privacy_guard.messages import Message
from privacy_guard.report import Box, Cover, Finding, FindingKind, Report, Verdict
from privacy_guard.sharing.covers import Scope, covers_for, needs_search
from privacy_guard.sharing.notes import remains_note, removed_note
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.sharing.remains import remains_of, share_under
from privacy_guard.store.settings import Settings

FACE = Finding(FindingKind.FACE, False, box=Box(0.1, 0.1, 0.3, 0.3))
OTHER_FACE = replace(FACE, box=Box(0.6, 0.1, 0.8, 0.3))
PLATE = Finding(FindingKind.PLATE, False, box=Box(0.4, 0.8, 0.6, 0.9))
SCREEN = Finding(FindingKind.SCREEN, False, box=Box(0.7, 0.5, 0.9, 0.7))
EMAIL = Finding(FindingKind.EMAIL, True, box=Box(0, 0.5, 0.3, 0.55))
FIELD = Finding(FindingKind.FIELD, True, Message("identity_document"), Box(0.4, 0.4, 0.7, 0.45))
PLACE = Finding(FindingKind.LOCATION, True)


def judged(score, *findings, **categories):
    verdict = Verdict.PRIVATE if score >= 0.5 else Verdict.PUBLIC
    scores = dict.fromkeys(wording.CATEGORY_NAMES, 0.0) | categories
    report = Report("a", verdict, score, categories=scores, findings=findings, is_thorough=True)
    return apply_policy(report, Settings())


def outcome(original, second, *covered):
    copy = SafeCopy("a", b"", "image/png", ".png", second)
    covers = [Cover(each.box, each.frame) for each in covered]
    left = apply_policy(remains_of(copy, Checked(Source("a", b""), original), covers), Settings())
    return left.warn, remains_note(left)


def test_a_copy_covers_what_the_warning_is_about():
    def covered(scope, score, **categories):
        report = judged(score, FACE, PLATE, SCREEN, EMAIL, **categories)
        boxes = {cover.box for cover in covers_for(report.findings, scope, report)}
        return {finding.kind for finding in report.findings if finding.box in boxes}

    assert covered(Scope.WARNINGS, 0.1) == {"email"}
    assert covered(Scope.WARNINGS, 0.9, children=0.9) == {"email", "face", "plate"}
    assert covered(Scope.WARNINGS, 0.9, text=0.9) == {"email", "face", "plate", "screen"}
    assert covered(Scope.EVERYTHING, 0.1) == {"email", "face", "plate"}
    assert covered(Scope.NOTHING, 0.9) == set()


def test_a_copy_that_only_loses_its_location_needs_no_detector():
    assert not needs_search(judged(0.1, PLACE), Scope.WARNINGS)
    assert needs_search(judged(0.9, PLACE), Scope.WARNINGS)


def test_covered_faces_answer_for_people_but_not_for_the_room():
    original = judged(0.9, FACE, children=0.9)
    assert outcome(original, judged(0.9, children=0.9), FACE) == (
        False,
        "Faces are covered. Checked again: nothing else private was found.",
    )
    assert not outcome(original, judged(0.9, children=0.9, body=0.7), FACE)[0]
    at_home = judged(0.9, FACE, children=0.9, home=0.7)
    assert outcome(at_home, judged(0.9, children=0.9, home=0.3), FACE) == (
        True,
        "Faces are covered. It still shows the inside of a home.",
    )


def test_a_covered_face_does_not_make_a_bare_body_pass_but_a_drawn_box_may():
    nudity = Finding(FindingKind.CONCEPT, True, Message("nudity"))
    original, distracted = judged(0.9, FACE, nudity, body=0.9), judged(0.3)
    assert outcome(original, distracted, FACE) == (
        True,
        "Faces are covered. It still shows bare skin or intimacy. Still in the copy: nudity.",
    )
    assert not outcome(judged(0.1, FACE), judged(0.1, nudity), FACE)[0]
    assert not outcome(original, distracted, FACE, replace(FACE, box=Box(0, 0.3, 1, 1)))[0]


@pytest.mark.parametrize("by_original", [True, False])
@pytest.mark.parametrize("score", [0.1, 0.9])
def test_a_bare_face_is_told_whichever_check_saw_it(by_original, score):
    original = judged(0.9, FACE, *[OTHER_FACE] * by_original, social=0.9)
    second = judged(score, *[OTHER_FACE] * (not by_original), social=0.9)
    warns, note = outcome(original, second, FACE)
    assert warns == (score > 0.5)
    assert note.endswith("1 face is not covered.")
    assert "nothing" not in note


def test_a_cover_that_is_taken_for_a_face_is_none():
    second = judged(0.9, FACE, portrait=0.9)
    assert not outcome(second, second, FACE)[0]
    assert outcome(second, second, replace(FACE, frame=1))[0]


def test_a_child_with_no_face_to_cover_still_warns():
    report = judged(0.9, PLATE, children=0.9)
    assert outcome(report, report, PLATE) == (
        True,
        "Number plates are covered. It still shows a child.",
    )


def test_a_passport_warns_until_its_fields_and_its_portrait_are_covered():
    original, second = judged(0.9, FACE, FIELD, identity=0.9), judged(0.9, identity=0.9)
    assert not outcome(original, second, FACE, FIELD)[0]
    assert outcome(original, second, FIELD)[0]
    assert "details of an identity document" in outcome(original, judged(0.1), FACE)[1]


def test_what_went_and_what_stays_are_named():
    assert removed_note(["location", "thumbnail"], 2) == (
        "Removed: location and thumbnail. Covered: 2 areas."
    )
    assert remains_note(judged(0.9, EMAIL)) == (
        "The copy still looks private. Still in the copy: email address."
    )


@given(st.floats(0, 1))
def test_two_covers_that_meet_hide_a_box_together(seam):
    halves = [Cover(Box(0, 0, seam, 1)), Cover(Box(seam, 0, 1, 1))]
    assert share_under(FACE.box, 0, halves) == 1
    expected = FACE.box.grown(-0.15).share_in(halves[0].box)
    assert share_under(FACE.box, 0, halves[:1]) == pytest.approx(expected, abs=0.051)
