"""Check what arrives in watched folders, pass on what may leave an outbox, and hold the rest."""

import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from privacy_guard.browser.upload import Replacement
from privacy_guard.checking.checker import Checker, Priority
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Checked, Item, SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.folders.arrivals import Case, Listener
from privacy_guard.folders.holding import Held, Holding
from privacy_guard.folders.moves import (
    ChangedError,
    Fingerprint,
    deliver,
    fingerprint,
    move,
)
from privacy_guard.folders.settling import Arrival, Timing
from privacy_guard.folders.watcher import Watcher
from privacy_guard.media.kinds import Kind, kind_of_file
from privacy_guard.report import Verdict
from privacy_guard.sharing import naming
from privacy_guard.sharing.policy import judge
from privacy_guard.store.history import Outcome
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from privacy_guard.store.staging import sweep
from privacy_guard.store.stamp import stamp_of

_T = TypeVar("_T")


class FolderGuard:
    """Cases, fingerprints and moves belong to one thread, so no two decisions meet on a file."""

    def __init__(
        self, checker: Checker, profile: Profile, ledger: Ledger, listener: Listener, timing: Timing
    ) -> None:
        self.holding = Holding(profile.folder)
        self.watching = listener.watching
        self._checker, self._profile, self._listener = checker, profile, listener
        self._timing = timing
        self._open: dict[Arrival, Case] = {}
        self._stalled: dict[Arrival, Callable[[], None]] = {}
        self._held_records: dict[Path, int | None] = {}
        self._returned: set[Path] = set()
        self._stuck: set[Folder] = set()
        self._folders: Sequence[Folder] = ()
        self._active = True
        self._clerk = ThreadPoolExecutor(1, "folders")
        self._watcher = Watcher(ledger, self, profile.folder, timing)

    def watch(
        self, folders: Sequence[Folder], check_existing: Collection[Path] = (), since: int = 0
    ) -> None:
        for folder in folders:
            if folder.destination and folder not in self._folders:
                self._later(partial(sweep, folder.destination))
        self._folders = folders
        self._watcher.watch(folders, check_existing, since or time.time_ns())

    def set_active(self, active: bool) -> None:
        """While inactive nothing is checked, and nothing leaves an outbox by itself."""
        self._active = active
        self._watcher.set_active(active)

    def stop(self) -> None:
        self._active = False
        self._clerk.shutdown(cancel_futures=True)
        self._watcher.stop()

    def keep(self, case: Case) -> None:
        """Leave it in a watched folder, or let it leave an outbox."""
        self._later(partial(self._approve, case))

    def send_copy(self, case: Case, copy: Replacement) -> None:
        """Let the copy leave the outbox. The original goes to the holding folder."""
        self._later(partial(self._decide, case, partial(self._send_copy, copy=copy)))

    def move_out(self, case: Case, then: Callable[[Held], None]) -> None:
        self._later(partial(self._decide, case, partial(self._move_out, then=then)))

    def reconsider(self) -> None:
        """The settings or corrections have changed: drop the warnings that no longer hold."""
        self._later(self._reconsider)

    def put_back(self, held: Held) -> None:
        def apply() -> None:
            try:
                self._returned.add(self.holding.put_back(held, self._watcher.wrote))
                self._profile.history.decide(self._held_records.pop(held.path, None), Outcome.KEPT)
            except (OSError, ChangedError) as error:
                self._complain(f"{held.origin.name} could not be put back", error)

        self._later(apply)

    def arrived(self, arrival: Arrival) -> None:
        self._later(partial(self._begin, arrival))

    def withdrawn(self, arrival: Arrival) -> None:
        self._later(partial(self._close, arrival, Outcome.GONE))

    def crashed(self, error: Exception) -> None:
        title = f"Watching folders went wrong: {error!r}."
        self._listener.troubled(GuardError(title, "Restart Privacy Guard to catch up."))

    def _later(self, action: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                action()
            except Exception as error:  # Left in the future, it would fail in silence.
                self.crashed(error)

        with suppress(RuntimeError):  # Stopping. What is undone is found again at the next start.
            self._clerk.submit(guarded)

    def _when_done(self, job: Future[_T], then: Callable[[_T], None]) -> None:
        def proceed(_: object) -> None:
            if not job.cancelled():
                self._later(partial(then, job.result()))

        job.add_done_callback(proceed)

    def _begin(self, arrival: Arrival) -> None:
        if stalled := self._stalled.get(arrival):
            stalled()
            return
        before = stamp_of(arrival.path)
        in_outbox = arrival.folder.destination is not None
        # For a file that can't be read, the check gives the cause.
        kind, marks = Kind.PICTURE, Fingerprint()
        with suppress(OSError):
            kind = kind_of_file(arrival.path)
            marks = fingerprint(arrival.path) if in_outbox else ()
        if kind is Kind.OTHER and not in_outbox:
            self._watcher.done(arrival)
            self._watcher.release(arrival)
            return

        def conclude(checked: Checked) -> None:
            patience_ends = arrival.since + self._timing.patience
            if not arrival.stamp.looks_like(before) or stamp_of(arrival.path) != before:
                self._watcher.again(arrival)
                self._watcher.release(arrival)
            elif checked.report.verdict is Verdict.UNCHECKED and started < patience_ends:
                self._watcher.release(arrival, again_at=patience_ends)
            else:
                self._consider(Case(arrival, kind, checked.report, marks), checked)

        started = time.monotonic()
        item = Item.file(arrival.path)
        self._when_done(self._checker.check(item, arrival.priority, THUMBNAIL_SIDE), conclude)

    def _must_lose_location(self, case: Case) -> bool:
        untried = case.in_outbox and not case.keeps_location
        return untried and naming.must_lose_location(case.report, self._profile)

    def _consider(self, case: Case, checked: Checked) -> None:
        def dispose_with(copy: SafeCopy | GuardError) -> None:
            case.keeps_location = isinstance(copy, GuardError)
            if isinstance(copy, GuardError) or judge(copy.checked.report, self._profile).warn:
                self._dispose(case, checked)
            else:
                self._dispose(case, checked, naming.as_replacement(copy, path.name))

        path = case.arrival.path
        # One that was put back waits, or it would be moved out again at once.
        may_pass = self._must_lose_location(case) and path not in self._returned
        if may_pass and naming.only_location_warns(case.report, self._profile):
            job = self._checker.clean(Item.file(path), priority=case.arrival.priority)
            self._when_done(job, dispose_with)
        else:
            self._dispose(case, checked)

    def _dispose(self, case: Case, checked: Checked, copy: Replacement | None = None) -> None:
        arrival, again_at = case.arrival, None
        # A copy is made anew, or a missing destination would pile them up in memory.
        retry = partial(self._consider, case, checked)
        case.report = judge(case.report, self._profile)
        self._stalled.pop(arrival, None)
        try:
            if not arrival.is_current:
                return
            if not self._active:
                self._stalled[arrival] = retry
                again_at = time.monotonic()
            elif copy:
                self._report(case, checked, self._send_copy(case, copy))
                self._stuck.discard(arrival.folder)
            elif case.in_outbox and not case.waits:
                self._move_on(case)
                self._report(case, checked, Outcome.MOVED_ON)
                self._stuck.discard(arrival.folder)
            elif case.waits:
                self._open[arrival] = case
                self._report(case, checked, Outcome.WAITING)
            else:
                outcome = Outcome.NOT_CHECKED if case.report.warn else Outcome.NO_WARNING
                self._report(case, checked, outcome)
                self._watcher.done(arrival)
        except ChangedError:
            self._watcher.again(arrival)
        except OSError as error:
            # The check still holds, since the move compares the fingerprint.
            self._stalled[arrival] = retry
            again_at = time.monotonic() + self._timing.retry
            if arrival.folder not in self._stuck:
                self._stuck.add(arrival.folder)
                self._complain(f"Files can't move on to {arrival.folder.destination}", error)
        finally:
            self._watcher.release(arrival, again_at)

    def _report(self, case: Case, checked: Checked, outcome: Outcome) -> None:
        folder = case.arrival.folder
        place = str(folder.destination or folder.path)
        case.record = self._profile.history.add(case.report, place, outcome)
        self._listener.checked(case, replace(checked, report=case.report))

    def _move_on(self, case: Case) -> None:
        arrival, destination = case.arrival, case.arrival.folder.destination
        assert destination
        target = destination / arrival.path.relative_to(arrival.root)
        case.moved_to = move(
            arrival.path, target, case.fingerprint, destination, self._watcher.wrote
        )
        self._watcher.again(arrival)

    def _send_copy(self, case: Case, copy: Replacement) -> Outcome:
        arrival, destination = case.arrival, case.arrival.folder.destination
        assert destination
        if fingerprint(arrival.path) != case.fingerprint:
            raise ChangedError
        target = destination / arrival.path.relative_to(arrival.root).with_name(copy.name)
        # The copy first: after a crash the original is still in the outbox, and is dealt with anew.
        case.moved_to = deliver(copy.data, target, destination)
        self._watcher.wrote(case.moved_to)
        case.original_at = self.holding.take(arrival.path).path
        self._watcher.again(arrival)
        return Outcome.SENT_COPY

    def _approve(self, case: Case) -> None:
        def send(copy: SafeCopy | GuardError) -> None:
            if isinstance(copy, SafeCopy):
                replacement = naming.as_replacement(copy, path.name)
                self._decide(case, partial(self._send_copy, copy=replacement))
            elif case.arrival in self._open:
                case.keeps_location = True
                title = f"{path.name} was not sent, since its location can't be removed. {copy}"
                self._listener.troubled(GuardError(title, "Send it again to send it as it is."))

        # "Send anyway" is about what the photo shows. The location still goes.
        path = case.arrival.path
        if self._must_lose_location(case):
            self._when_done(self._checker.clean(Item.file(path), priority=Priority.FOLDER), send)
        else:
            self._decide(case, self._keep)

    def _keep(self, case: Case) -> Outcome:
        if case.in_outbox:
            self._move_on(case)
            return Outcome.MOVED_ON
        self._watcher.done(case.arrival)
        return Outcome.KEPT

    def _move_out(self, case: Case, then: Callable[[Held], None]) -> Outcome:
        held = self.holding.take(case.arrival.path)
        self._held_records[held.path] = case.record
        self._watcher.again(case.arrival)
        then(held)
        return Outcome.MOVED_OUT

    def _decide(self, case: Case, action: Callable[[Case], Outcome]) -> None:
        if case.arrival not in self._open:
            return
        try:
            self._close(case.arrival, action(case))
        except ChangedError as error:
            self._watcher.again(case.arrival)
            self._complain(f"{case.arrival.path.name} was not moved", error)
        except OSError as error:
            self._complain(f"{case.arrival.path.name} was not moved", error)

    def _reconsider(self) -> None:
        # What waits in an outbox stays: sending it can't be undone, so it takes a click.
        for case in list(self._open.values()):
            if not case.in_outbox and not judge(case.report, self._profile).warn:
                self._decide(case, self._keep)

    def _close(self, arrival: Arrival, outcome: Outcome) -> None:
        self._stalled.pop(arrival, None)
        if case := self._open.pop(arrival, None):
            self._returned.discard(arrival.path)
            self._profile.history.decide(case.record, outcome)
            self._listener.closed(case)

    def _complain(self, what: str, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else "it has changed or is in use"
        self._listener.troubled(GuardError(f"{what}: {cause}.", "Nothing was lost."))
