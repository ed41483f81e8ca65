from hypothesis import example, given
from hypothesis import strategies as st

from privacy_guard.errors import GuardError
from privacy_guard.report import Report, Verdict
from privacy_guard.sharing.outgoing import Decision
from privacy_guard.sharing.selection import Selection
from tests.samples import copy_of

REPORTS = {
    "fine": Report("fine", Verdict.PUBLIC, 0.1, warn=False),
    "private": Report("private", Verdict.PRIVATE, 0.9),
}
GOOD, STILL_PRIVATE = copy_of(b"good"), copy_of(b"private", warn=True)
STEPS = {
    "tick": lambda selection, file: selection.tick(file, True),
    "untick": lambda selection, file: selection.tick(file, False),
    "use copy": Selection.use_copy,
    "use original": Selection.use_original,
    "edit": lambda selection, file: selection.copy_changed(file, None),
    "made": lambda selection, file: selection.copy_changed(file, GOOD),
    "still warns": lambda selection, file: selection.copy_changed(file, STILL_PRIVATE),
    "fails": lambda selection, file: selection.copy_changed(file, GuardError("check_crashed")),
}


def after(file, *steps):
    selection = Selection(REPORTS)
    for step in steps:
        STEPS[step](selection, file)
    return selection.decision(file)


def test_what_leaves():
    assert (after("fine"), after("private")) == (Decision(True), Decision(False))
    assert after("private", "use copy", "made") == Decision(True, GOOD)
    assert after("private", "use copy", "still warns", "tick") == Decision(True, STILL_PRIVATE)
    assert after("fine", "use copy", "made", "use original") == Decision(True)
    assert after("fine", "use copy", "fails", "tick") == Decision(True)


def test_what_stays():
    assert not after("private", "use copy", "still warns").share
    assert not after("private", "use copy", "made", "use original").share
    assert not after("private", "use copy", "untick", "made").share
    assert not after("fine", "use copy", "made", "edit").share


@given(st.sampled_from(list(REPORTS)), st.lists(st.sampled_from(list(STEPS)), max_size=8))
@example("fine", ["use copy", "fails"])
@example("fine", ["use copy", "tick", "fails"])
def test_an_original_leaves_after_a_copy_was_chosen_only_if_the_person_went_back(file, steps):
    if after(file, *steps) == Decision(share=True) and "use copy" in steps:
        since = steps[len(steps) - steps[::-1].index("use copy") :]
        assert "use original" in since or "tick" in since[since.index("fails") :]
