"""Decide on an upload: check every photo, and ask the person only if one warns."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Checked, Item
from privacy_guard.sharing.policy import judge
from privacy_guard.sharing.upload import Decision, Upload
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile


@dataclass(frozen=True)
class Question:
    """Put an answer in `answer`, one decision for each photo. If it is cancelled, stop asking."""

    site: str
    photos: Sequence[tuple[Item, Checked]]
    answer: Future[list[Decision]]
    private_window: bool

    def settle(self, decisions: list[Decision]) -> None:
        with suppress(InvalidStateError):  # The tab closed at the same moment.
            self.answer.set_result(decisions)


class UploadReviewer:
    """`ask` is called on the checker's thread, and must not block."""

    def __init__(self, checker: Checker, profile: Profile, ask: Callable[[Question], None]) -> None:
        self.paused = False
        self._checker = checker
        self._profile = profile
        self._ask = ask

    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        answer: Future[list[Decision]] = Future()
        if self.paused:
            answer.set_result([Decision(share=True)] * len(upload.photos))
            return answer
        items = [Item(photo.name, photo.data) for photo in upload.photos]
        checks = [self._checker.check(item, thumbnail_side=THUMBNAIL_SIDE) for item in items]

        def conclude() -> None:
            if answer.done() or any(check.cancelled() for check in checks):
                answer.cancel()
                return
            results = [check.result() for check in checks]
            results = [
                replace(r, report=judge(r.report, self._profile, upload.site)) for r in results
            ]
            photos = list(zip(items, results, strict=True))
            question = Question(upload.site, photos, answer, upload.private_window)
            if not upload.private_window:
                answer.add_done_callback(lambda _: self._record(question))
            if any(found.report.warn for found in results):
                on_asking()
                self._ask(question)
            else:
                question.settle([Decision(share=True)] * len(items))

        answer.add_done_callback(lambda _: [check.cancel() for check in checks])
        _when_all_done(checks, conclude)
        return answer

    def _record(self, question: Question) -> None:
        answer = question.answer
        for position, (_, checked) in enumerate(question.photos):
            shared = not answer.cancelled() and answer.result()[position].share
            as_shared = Outcome.SHARED_ANYWAY if checked.report.warn else Outcome.SHARED
            outcome = as_shared if shared else Outcome.NOT_SHARED
            self._profile.history.add(checked.report, question.site, outcome)


def _when_all_done(futures: Sequence[Future[Any]], then: Callable[[], None]) -> None:
    others = threading.Semaphore(len(futures))

    def count(_: object = None) -> None:
        if not others.acquire(blocking=False):
            then()

    for future in futures:
        future.add_done_callback(count)
    count()
