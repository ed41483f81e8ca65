from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.messages import Message
from privacy_guard.report import Caveat, Finding, FindingKind, Report, Skipped, Verdict
from privacy_guard.sharing.release import Action, Release, release
from privacy_guard.store.settings import Settings

PLACE = Finding(FindingKind.LOCATION, True)
FINE, PRIVATE = Report("a", Verdict.PUBLIC, 0.1), Report("a", Verdict.PRIVATE, 0.9)
UNOPENED = Report.unchecked("a", Message("check_crashed"))
CUT_SHORT = replace(UNOPENED, skipped=(Skipped.PICTURE, Skipped.TEXT))
ON = Settings(remove_location=True, trusted_sites=["album.example"])
OFF = ON.changed(remove_location=False)
TRUSTED = "https://album.example"


def located(report):
    return replace(report, findings=(PLACE,))


def test_the_first_answer_for_each_sort_of_file():
    stays, unknown = (Release(Action.ASK, caveat) for caveat in Caveat)
    passes, strips, asks = map(Release, Action)
    table = [  # With the setting off, on, and on for a trusted site.
        (FINE, passes, passes, passes),
        (PRIVATE, asks, asks, passes),
        (located(FINE), asks, strips, strips),
        (located(PRIVATE), asks, asks, strips),
        (CUT_SHORT, asks, asks, passes),
        (located(CUT_SHORT), asks, stays, stays),
        (located(UNOPENED), asks, stays, stays),
        (UNOPENED, asks, unknown, unknown),
    ]
    for report, *expected in table:
        assert [
            release(report, OFF),
            release(report, ON),
            release(report, ON, site=TRUSTED),
        ] == expected
        assert release(report, OFF, site=TRUSTED) == passes


def test_a_copy_that_warns_is_asked_about_and_one_that_was_shown_stays():
    assert release(located(FINE), ON, stripped=PRIVATE) == Release(Action.ASK)
    assert release(located(FINE), OFF, stripped=FINE).action is Action.STRIP


@given(
    st.sampled_from([FINE, PRIVATE, UNOPENED, CUT_SHORT]),
    st.booleans(),
    st.sampled_from([FINE, PRIVATE, UNOPENED]),
    st.sampled_from(["", "https://shop.example", TRUSTED]),
    st.booleans(),
)
def test_a_person_who_says_yes_to_all_is_told_before_a_location_can_leave(
    report, has_location, copy, site, turned_on_in_the_dialog
):
    report = located(report) if has_location else report
    first = release(report, OFF, site=site)
    approved = first if turned_on_in_the_dialog and first.action is Action.ASK else None
    stripped, told = None, []
    for _ in range(4):
        decided = release(report, ON, (), site, stripped, approved)
        if decided.action is Action.ASK:
            approved = decided
            told.append(decided.caveat)
        elif decided.action is Action.STRIP:
            stripped = copy
    assert decided.action is not Action.ASK
    if decided.action is Action.STRIP:
        assert not stripped.error
    elif has_location:
        assert told[-1] is Caveat.LOCATION_STAYS
    elif Skipped.METADATA in report.skipped:
        assert told[-1] is Caveat.LOCATION_UNKNOWN
