"""Always remove location, for uploads."""

import queue

import pytest

from privacy_guard import Guard
from privacy_guard.browser.reviewer import UploadReviewer
from privacy_guard.browser.uploads import Upload
from privacy_guard.media.source import Source
from privacy_guard.sharing.outgoing import Decision
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile
from tests import pictures
from tests.findings import drawn
from tests.samples import (
    HARMLESS,
    LOCATED,
    PRIVATE,
    PRIVATE_LOCATED,
    copy_of,
    failing_copy,
    has_gps,
    located,
    until,
)

SHARE = Decision(share=True)


def caveats(question):
    return [file.release.caveat for file in question.files]


@pytest.fixture
def profile(home):
    made = Profile(home, pytest.fail)
    made.change(remove_location=True, trusted_sites=["album.example"])
    return made


@pytest.fixture
def questions():
    return queue.Queue()


@pytest.fixture
def review(guard_of, profile, questions):
    def start(*contents, name="a.jpg", site="https://shop.example"):
        upload = Upload(site, tuple(Source(name, data) for data in contents))
        return UploadReviewer(guard_of(profile), questions.put).review(upload, lambda: None)

    return start


@pytest.mark.parametrize("site", ["https://shop.example", "https://album.example"])
def test_a_location_alone_goes_without_a_question(review, questions, site):
    stripped, untouched = review(LOCATED, HARMLESS, site=site).result(120)
    assert (stripped.copy.name, has_gps(stripped.copy.data)) == ("a.jpg", False)
    assert untouched == SHARE
    assert questions.empty()


def test_the_name_tells_when_the_format_changed(review):
    [decision] = review(located(pictures.flower(), "HEIF"), name="a.HEIC").result(120)
    assert (decision.copy.name, decision.copy.media_type) == ("a.jpg", "image/jpeg")


def test_a_private_photo_still_asks_and_is_shared_without_its_location(review, questions):
    answer = review(PRIVATE_LOCATED, LOCATED)
    question = questions.get(timeout=120)
    assert [file.report.warn for file in question.files] == [True, False]
    question.settle([SHARE, SHARE])
    assert [has_gps(decision.copy.data) for decision in answer.result(120)] == [False] * 2


def test_switching_it_on_in_the_dialog_counts_for_that_upload(review, profile, questions):
    profile.change(remove_location=False)
    answer = review(LOCATED)
    question = questions.get(timeout=120)
    profile.change(remove_location=True)
    question.settle([SHARE])
    assert not has_gps(answer.result(120)[0].copy.data)


def test_with_no_copy_the_person_is_asked_even_on_a_trusted_site(
    review, questions, checker, monkeypatch
):
    monkeypatch.setattr(checker, "copy", failing_copy)
    answer = review(LOCATED, site="https://album.example")
    question = questions.get(timeout=120)
    assert caveats(question) == ["location_stays"]
    question.settle([SHARE])
    assert answer.result(120) == [SHARE]


def test_a_failure_after_share_anyway_asks_again(review, questions, checker, monkeypatch):
    monkeypatch.setattr(checker, "copy", failing_copy)
    answer = review(PRIVATE_LOCATED)
    questions.get(timeout=120).settle([SHARE])
    again = questions.get(timeout=120)
    assert caveats(again) == ["location_stays"]
    answer.cancel()
    until(again.answer.cancelled)


def test_a_second_question_keeps_the_choices_for_the_other_files(
    review, questions, checker, monkeypatch
):
    monkeypatch.setattr(checker, "copy", failing_copy)
    chosen, refused = Decision(True, copy_of(b"covered")), Decision(False)
    answer = review(HARMLESS, PRIVATE_LOCATED, HARMLESS)
    questions.get(timeout=120).settle([chosen, SHARE, refused])
    again = questions.get(timeout=120)
    assert caveats(again) == ["location_stays"]
    again.settle([SHARE])
    assert answer.result(120) == [chosen, SHARE, refused]


def test_a_check_that_is_cut_off_keeps_its_location_finding_and_is_asked_about(
    config, profile, questions
):
    slow = located(
        drawn.screen(*["Order 1234 5678 of many ordinary words"] * 150, size=(900, 5000)), "PNG"
    )
    upload = Upload("https://album.example", (Source("a.png", slow),))
    with Guard(profile=profile, models=config.models_dir) as guard:
        answer = UploadReviewer(guard, questions.put).review(upload, lambda: None)
        worker = guard._checker._worker
        until(lambda: worker.so_far.findings)
        worker.kill()
        [file] = questions.get(timeout=120).files
    assert (file.report.verdict, file.report.has_location) == ("unchecked", True)
    assert (file.release.caveat, answer.done()) == ("location_stays", False)


def test_the_history_says_what_left(review, questions, profile):
    contents = [HARMLESS, LOCATED, PRIVATE, PRIVATE_LOCATED, PRIVATE, PRIVATE, PRIVATE]
    answer = review(*contents)
    copies = [Decision(True, copy_of(b"x", warn=warn)) for warn in (False, True)]
    questions.get(timeout=120).settle([SHARE] * 4 + copies + [Decision(False)])
    answer.result(120)
    records = profile.history.recent(9)[::-1]
    assert [record.outcome for record in records] == [
        *("shared", "shared, location removed", "shared anyway", "shared anyway, location removed"),
        *("shared a safe copy", "shared a copy anyway", "not shared"),
    ]
    assert [record.categories[:1] for record in records] == [()] * 2 + [("identity",)] * 5


def test_only_the_kind_of_a_finding_is_stored(review, profile, home):
    review(LOCATED).result(120)
    until(lambda: profile.history.recent(1))
    [record] = profile.history.recent(1)
    assert (record.findings, record.outcome) == (("location",), Outcome.SHARED_STRIPPED)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"location" in stored
    assert not any(word in stored for word in (b"Arezzo", b"Italy", b"43.46"))
