"""The one door to the core, and the public Python API. docs/python.md describes it."""

import warnings
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from privacy_guard import paths
from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import Config, CopyJob, Depth
from privacy_guard.checking.results import THUMBNAIL_SIDE, Bitmap, Checked, SafeCopy
from privacy_guard.checking.status import Priority, Status
from privacy_guard.checking.steps import Steps, result_of, run_steps
from privacy_guard.errors import GuardError, UnreadableError, presentable
from privacy_guard.media.items import Item, name_of, source_of
from privacy_guard.media.source import Source
from privacy_guard.report import Cover, Report
from privacy_guard.sharing.covers import Scope, needs_search
from privacy_guard.sharing.outgoing import Outgoing
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.sharing.release import Action, Release, release
from privacy_guard.sharing.rounds import covering
from privacy_guard.store.corrections import Correction
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Settings

_QUEUED = 32


class Guard:
    """Gives judged reports and re-checked safe copies. Any thread may use it.

    It goes by the user's settings and corrections, unless others are given. The `submit_` methods
    are for the app's own interfaces. They never block, and are no part of the public API.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        corrections: Sequence[Correction] | None = None,
        *,
        profile: Profile | None = None,
        models: Path | None = None,
        on_status: Callable[[Status], None] = lambda status: None,
    ) -> None:
        self.profile = profile or Profile(paths.data_dir(), _warn)
        self._settings, self._corrections = settings, corrections
        for fault in self.profile.faults if profile is None and settings is None else ():
            _warn(fault)
        self._models = models or paths.models_dir()
        self._checker = Checker(self._config(), on_status)
        weakref.finalize(self, self._checker.stop)

    def __enter__(self) -> Self:
        """Loads the model. Raises `GuardError` if it can't."""
        try:
            self._load()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._checker.stop()

    @property
    def settings(self) -> Settings:
        return self._settings or self.profile.settings

    @property
    def corrections(self) -> Sequence[Correction]:
        return self.profile.corrections.all if self._corrections is None else self._corrections

    def check(self, item: Item, *, quick: bool = False) -> Report:
        """A bad file gives an unchecked report. With `quick`, no text in the picture is read."""
        [report] = self.check_all([item], quick=quick)
        return report

    def check_all(self, items: Iterable[Item], *, quick: bool = False) -> Iterator[Report]:
        """One report for each item, in their order, each as soon as it is ready."""
        if isinstance(items, str | bytes):
            raise TypeError("check_all takes a list of items. For one item, use check.")
        self._load()
        depth = Depth.QUICK if quick else Depth.NORMAL
        queued: deque[Future[Checked]] = deque()
        try:
            for item in items:
                # A few are queued ahead, so that the worker never waits for us.
                queued.append(run_steps(self._checking_item(item, depth)))
                while queued and (len(queued) == _QUEUED or queued[0].done()):
                    yield _wait(queued.popleft()).report
            while queued:
                yield _wait(queued.popleft()).report
        finally:
            for future in queued:
                future.cancel()

    def safe_copy(
        self, item: Item, *, redact: bool = False, covers: Iterable[Cover] = ()
    ) -> SafeCopy:
        """A copy without metadata or hidden content. Raises `GuardError` if none can be made.

        With `redact`, it also covers faces, plates, documents, and private text and codes.
        """
        self._load()
        source, scope = source_of(item), Scope.EVERYTHING if redact else Scope.NOTHING
        if (chosen := list(covers)) or redact:
            copy = _wait(run_steps(self._covering(source, scope, chosen, "", Priority.WAITING)))
        else:
            copy = _wait(run_steps(self._stripping(source, "", Priority.WAITING)))
        if isinstance(copy, GuardError):
            raise copy
        return copy

    @property
    def status(self) -> Status:
        return self._checker.status

    def start(self) -> None:
        """Load the model without blocking. Call it again to retry after a failure."""
        self._checker.start()

    def wait_until_loaded(self) -> Status:
        return self._checker.wait_until_loaded()

    def apply_settings(self) -> None:
        """Take up a change of the model or the device."""
        self._checker.configure(self._config())

    def judge(self, report: Report, site: str = "") -> Report:
        """Apply the policy again, for when the settings or corrections have changed."""
        return apply_policy(report, self.settings, self.corrections, site)

    def submit_check(
        self,
        source: Source,
        site: str = "",
        priority: Priority = Priority.WAITING,
        depth: Depth = Depth.NORMAL,
    ) -> Future[Checked]:
        return run_steps(self._checking(source, site, priority, depth, THUMBNAIL_SIDE))

    def submit_copy(
        self,
        checked: Checked,
        scope: Scope,
        covers: Iterable[Cover] = (),
        site: str = "",
        priority: Priority = Priority.WAITING,
    ) -> Future[SafeCopy | GuardError]:
        """With the given covers, and one on each finding within the scope."""
        report, chosen = self.judge(checked.report, site), list(covers)
        is_current = checked.watched == self._watched()
        if is_current and not (chosen or report.is_thorough or needs_search(report, scope)):
            return run_steps(self._stripping(checked.source, site, priority))
        is_searched = report.is_thorough and is_current
        searched = replace(checked, report=report) if is_searched else checked.source
        return run_steps(self._covering(searched, scope, chosen, site, priority))

    def submit_preview(self, source: Source, frame: int, side: int) -> Future[Bitmap | None]:
        return self._checker.preview(source, frame, side)

    def submit_release(
        self,
        outgoing: Outgoing,
        approved: Release | None = None,
        priority: Priority = Priority.WAITING,
    ) -> Future[Outgoing]:
        """Decide what leaves, and remove the location if that is due.

        `approved` is the question to which the person has said yes.
        """
        return run_steps(self._releasing(outgoing, approved, priority))

    def _config(self) -> Config:
        return Config(self._models, self.settings.model, self.settings.device)

    def _watched(self) -> tuple[str, ...]:
        return self.settings.my_details

    def _load(self) -> None:
        if not self._checker.is_started or self.status.error:
            self.start()
        if error := self.wait_until_loaded().error:
            raise error

    def _checking_item(self, item: Item, depth: Depth) -> Steps[Checked]:
        try:
            source = source_of(item)
        except UnreadableError as error:
            name = name_of(item)
            return Checked(Source(name, b""), Report.unchecked(name, error.message))
        return (yield from self._checking(source, "", Priority.WAITING, depth, 0))

    def _checking(
        self, source: Source, site: str, priority: Priority, depth: Depth, thumbnail_side: int
    ) -> Steps[Checked]:
        check = self._checker.check(source, priority, thumbnail_side, depth, self._watched)
        checked = yield from result_of(check)
        try:
            return replace(checked, report=self.judge(checked.report, site))
        except Exception as error:  # With no result, whoever waits for it would wait for ever.
            cause = presentable(error, "check_failed").message
            report = Report.unchecked(source.name, cause)
            return replace(checked, report=replace(report, findings=checked.report.findings))

    def _stripping(
        self, source: Source, site: str, priority: Priority
    ) -> Steps[SafeCopy | GuardError]:
        job = CopyJob(source, thumbnail_side=THUMBNAIL_SIDE)
        copy = yield from result_of(self._checker.copy(job, priority, self._watched))
        return self._judged(copy, site)

    def _covering(
        self,
        file: Source | Checked,
        scope: Scope,
        chosen: list[Cover],
        site: str,
        priority: Priority,
    ) -> Steps[SafeCopy | GuardError]:
        if isinstance(file, Source):
            file = yield from self._checking(file, site, priority, Depth.THOROUGH, 0)
        if file.report.error:
            return UnreadableError.of(file.report.error)
        submit = partial(self._checker.copy, priority=priority, watched=self._watched)
        return self._judged((yield from covering(submit, file, scope, chosen)), site)

    def _judged(self, copy: SafeCopy | GuardError, site: str) -> SafeCopy | GuardError:
        if isinstance(copy, GuardError):
            return copy
        return replace(copy, report=self.judge(copy.report, site))

    def _releasing(
        self, outgoing: Outgoing, approved: Release | None, priority: Priority
    ) -> Steps[Outgoing]:
        checked, site = outgoing.checked, outgoing.site
        # A file may have waited for its destination while the user's details were changed.
        if not approved and not checked.report.error and checked.watched != self._watched():
            source = checked.source
            checked = yield from self._checking(
                source, site, priority, Depth.NORMAL, THUMBNAIL_SIDE
            )
            outgoing = replace(outgoing, stripped=None)
        while True:
            stripped = outgoing.stripped_report
            decided = release(
                checked.report, self.settings, self.corrections, site, stripped, approved
            )
            if decided.action is not Action.STRIP or stripped:
                break
            copy = yield from self._stripping(checked.source, site, priority)
            outgoing = replace(outgoing, stripped=copy)
        # If the location could not be removed, the file warns even on a trusted site.
        has_caveat = decided.caveat or (approved and approved.caveat)
        report = self.judge(checked.report, "" if has_caveat else site)
        return replace(outgoing, checked=replace(checked, report=report), release=decided)


def _warn(fault: GuardError) -> None:
    warnings.warn(str(fault), stacklevel=3)


def _wait[T](future: Future[T]) -> T:
    try:
        return future.result()
    except CancelledError:
        raise GuardError("closed") from None
    finally:
        future.cancel()  # After Ctrl+C, the next call should not queue behind this one.
