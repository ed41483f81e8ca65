"""Decide on an upload: check every photo, and ask the person only if one warns."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Checked, Item
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.sharing.upload import Decision, Upload


@dataclass(frozen=True)
class Question:
    """Put an answer in `answer`, one decision for each photo. If it is cancelled, stop asking."""

    site: str
    photos: Sequence[tuple[Item, Checked]]
    answer: Future[list[Decision]]

    def settle(self, decisions: list[Decision]) -> None:
        with suppress(InvalidStateError):  # The tab closed at the same moment.
            self.answer.set_result(decisions)


class UploadReviewer:
    """`ask` is called on the checker's thread, and must not block."""

    def __init__(self, checker: Checker, ask: Callable[[Question], None]) -> None:
        self._checker = checker
        self._ask = ask

    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        answer: Future[list[Decision]] = Future()
        items = [Item(photo.name, photo.data) for photo in upload.photos]
        checks = [self._checker.check(item, thumbnail_side=THUMBNAIL_SIDE) for item in items]

        def conclude() -> None:
            if answer.done() or any(check.cancelled() for check in checks):
                answer.cancel()
                return
            results = [check.result() for check in checks]
            results = [replace(found, report=apply_policy(found.report)) for found in results]
            question = Question(upload.site, list(zip(items, results, strict=True)), answer)
            if any(found.report.warn for found in results):
                on_asking()
                self._ask(question)
            else:
                question.settle([Decision(share=True)] * len(items))

        answer.add_done_callback(lambda _: [check.cancel() for check in checks])
        _when_all_done(checks, conclude)
        return answer


def _when_all_done(futures: Sequence[Future[Any]], then: Callable[[], None]) -> None:
    others = threading.Semaphore(len(futures))

    def count(_: object = None) -> None:
        if not others.acquire(blocking=False):
            then()

    for future in futures:
        future.add_done_callback(count)
    count()
