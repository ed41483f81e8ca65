"""Always remove location, for uploads."""

import queue

import pytest

from privacy_guard.browser.reviewer import UploadReviewer
from privacy_guard.browser.upload import Decision, Photo, Upload
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile
from tests import pictures
from tests.samples import HARMLESS, LOCATED, PRIVATE_LOCATED, failing_clean, has_gps, located, until

SHARE = Decision(share=True)


@pytest.fixture
def profile(home):
    made = Profile(home, pytest.fail)
    made.change(remove_location=True, trusted_sites=["album.example"])
    return made


@pytest.fixture
def questions():
    return queue.Queue()


@pytest.fixture
def review(checker, profile, questions):
    def start(*contents, name="a.jpg", site="https://shop.example"):
        upload = Upload(site, tuple(Photo(name, data) for data in contents))
        return UploadReviewer(checker, profile, questions.put).review(upload, lambda: None)

    return start


@pytest.mark.parametrize("site", ["https://shop.example", "https://album.example"])
def test_a_location_alone_goes_without_a_question(review, questions, site):
    stripped, untouched = review(LOCATED, HARMLESS, site=site).result(120)
    assert (stripped.replacement.name, has_gps(stripped.replacement.data)) == ("a.jpg", False)
    assert untouched == SHARE
    assert questions.empty()


def test_the_name_tells_when_the_format_changed(review):
    [decision] = review(located(pictures.flower(), "HEIF"), name="a.HEIC").result(120)
    assert (decision.replacement.name, decision.replacement.media_type) == ("a.jpg", "image/jpeg")


def test_a_private_photo_still_asks_and_is_shared_without_its_location(review, questions):
    answer = review(PRIVATE_LOCATED, LOCATED)
    question = questions.get(timeout=120)
    assert [checked.report.warn for _, checked in question.photos] == [True, False]
    question.settle([SHARE, SHARE])
    assert [has_gps(decision.replacement.data) for decision in answer.result(120)] == [False] * 2


def test_switching_it_on_in_the_dialog_counts_for_that_upload(review, profile, questions):
    profile.change(remove_location=False)
    answer = review(LOCATED)
    question = questions.get(timeout=120)
    profile.change(remove_location=True)
    question.settle([SHARE])
    assert not has_gps(answer.result(120)[0].replacement.data)


def test_with_no_copy_the_person_is_asked_even_on_a_trusted_site(
    review, questions, checker, monkeypatch
):
    monkeypatch.setattr(checker, "clean", failing_clean)
    answer = review(LOCATED, site="https://album.example")
    question = questions.get(timeout=120)
    assert question.keep_location == ["a.jpg"]
    question.settle([SHARE])
    assert answer.result(120) == [SHARE]


def test_a_failure_after_share_anyway_asks_again(review, questions, checker, monkeypatch):
    monkeypatch.setattr(checker, "clean", failing_clean)
    answer = review(PRIVATE_LOCATED)
    questions.get(timeout=120).settle([SHARE])
    again = questions.get(timeout=120)
    assert again.keep_location == ["a.jpg"]
    answer.cancel()
    until(again.answer.cancelled)


def test_only_the_kind_of_a_finding_is_stored(review, profile, home):
    review(LOCATED).result(120)
    until(lambda: profile.history.recent(1))
    [record] = profile.history.recent(1)
    assert (record.findings, record.outcome) == (("location",), Outcome.SHARED_COPY)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"location" in stored
    assert not any(word in stored for word in (b"Arezzo", b"Italy", b"43.46"))
