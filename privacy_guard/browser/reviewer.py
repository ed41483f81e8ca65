"""Decide on an upload: check every photo, and ask the person only if one warns."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from privacy_guard.browser.upload import Decision, Replacement, Upload
from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Checked, Item, SafeCopy
from privacy_guard.sharing import naming
from privacy_guard.sharing.policy import judge
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile

# Each step yields the futures that the next one needs.
_Steps = Generator[Sequence[Future[Any]], None, None]


@dataclass(frozen=True)
class Question:
    """Put an answer in `answer`, one decision for each photo. If it is cancelled, stop asking."""

    site: str
    photos: Sequence[tuple[Item, Checked]]
    private_window: bool
    keep_location: Sequence[str] = ()
    """The names of photos whose location should have been removed, and could not be."""
    answer: Future[list[Decision]] = field(default_factory=Future)

    def settle(self, decisions: list[Decision]) -> None:
        with suppress(InvalidStateError):  # The tab closed at the same moment.
            self.answer.set_result(decisions)


@dataclass
class _Outgoing:
    item: Item
    original: Checked
    shown: Checked
    """The check of what would leave: the original, or its copy without the location."""
    stripped: Replacement | None = None
    keeps_location: bool = False


class UploadReviewer:
    """`ask` is called on any thread, and must not block."""

    def __init__(self, checker: Checker, profile: Profile, ask: Callable[[Question], None]) -> None:
        self.paused = False
        self._checker = checker
        self._profile = profile
        self._ask = ask

    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        answer: Future[list[Decision]] = Future()
        if self.paused:
            answer.set_result([Decision(share=True)] * len(upload.photos))
        else:
            _advance(self._steps(upload, on_asking, answer), answer)
        return answer

    def _steps(
        self, upload: Upload, on_asking: Callable[[], None], answer: Future[list[Decision]]
    ) -> _Steps:
        profile, site = self._profile, upload.site
        items = [Item(photo.name, photo.data) for photo in upload.photos]
        checks = [self._checker.check(item, thumbnail_side=THUMBNAIL_SIDE) for item in items]
        yield checks
        results = [self._judged(check.result(), site) for check in checks]
        photos = [_Outgoing(item, got, got) for item, got in zip(items, results, strict=True)]
        if not upload.private_window:
            answer.add_done_callback(lambda _: self._record(photos, site, answer))

        quiet = [p for p in photos if naming.only_location_warns(p.original.report, profile, site)]
        yield from self._remove_location(quiet, site)
        decisions = [Decision(share=True)] * len(photos)
        must_ask = any(photo.shown.report.warn for photo in photos)
        while must_ask:
            shown = [(photo.item, photo.shown) for photo in photos]
            located = [photo.item.name for photo in photos if photo.keeps_location]
            question = Question(site, shown, upload.private_window, located)
            on_asking()
            self._ask(question)
            yield [question.answer]
            decisions = question.answer.result()
            # "Share anyway" is about what the photo shows. The location still goes.
            as_is = [p for p, d in zip(photos, decisions, strict=True) if d == Decision(share=True)]
            yield from self._remove_location(as_is, site)
            must_ask = sum(photo.keeps_location for photo in photos) > len(located)
        with suppress(InvalidStateError):
            answer.set_result(
                [
                    Decision(True, d.replacement or photo.stripped) if d.share else d
                    for photo, d in zip(photos, decisions, strict=True)
                ]
            )

    def _remove_location(self, photos: Sequence[_Outgoing], site: str) -> _Steps:
        untried = [photo for photo in photos if not (photo.stripped or photo.keeps_location)]
        photos = [p for p in untried if naming.must_lose_location(p.original.report, self._profile)]
        jobs = [self._checker.clean(photo.item, thumbnail_side=THUMBNAIL_SIDE) for photo in photos]
        yield jobs
        for photo, job in zip(photos, jobs, strict=True):
            if isinstance(copy := job.result(), SafeCopy):
                photo.stripped = naming.as_replacement(copy, photo.item.name)
                photo.shown = self._judged(copy.checked, site)
            else:
                # Without the site, so that it warns on a trusted one too.
                photo.shown, photo.keeps_location = self._judged(photo.original, ""), True

    def _judged(self, checked: Checked, site: str) -> Checked:
        return replace(checked, report=judge(checked.report, self._profile, site))

    def _record(
        self, photos: Sequence[_Outgoing], site: str, answer: Future[list[Decision]]
    ) -> None:
        refused = answer.cancelled() or answer.exception()
        decisions = [Decision(share=False)] * len(photos) if refused else answer.result()
        for photo, decision in zip(photos, decisions, strict=True):
            outcome = Outcome.SHARED_ANYWAY if photo.shown.report.warn else Outcome.SHARED
            if not decision.share:
                outcome = Outcome.NOT_SHARED
            elif decision.replacement:
                outcome = Outcome.SHARED_COPY
            self._profile.history.add(photo.original.report, site, outcome)


def _advance(steps: _Steps, answer: Future[Any]) -> None:
    """Run the steps with no thread waiting. Cancelling either side cancels the other."""
    try:
        awaited = next(steps)
    except StopIteration:
        return
    except Exception as error:  # Lost in a callback, it would hold the page for ever.
        with suppress(InvalidStateError):
            answer.set_exception(error)
        return

    def proceed() -> None:
        if answer.done() or any(future.cancelled() for future in awaited):
            answer.cancel()
        else:
            _advance(steps, answer)

    answer.add_done_callback(lambda _: [future.cancel() for future in awaited])
    _when_all_done(awaited, proceed)


def _when_all_done(futures: Sequence[Future[Any]], then: Callable[[], None]) -> None:
    others = threading.Semaphore(len(futures))

    def count(_: object = None) -> None:
        if not others.acquire(blocking=False):
            then()

    for future in futures:
        future.add_done_callback(count)
    count()
