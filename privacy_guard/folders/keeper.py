"""Check what arrives in watched folders, pass on what may leave an outbox, and hold the rest."""

import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from privacy_guard.checking.results import SafeCopy
from privacy_guard.checking.status import Priority
from privacy_guard.checking.steps import Steps, result_of, run_steps
from privacy_guard.errors import GuardError, presentable
from privacy_guard.folders.arrivals import Arrival, CheckedArrival, Listener
from privacy_guard.folders.holding import Held, Holding
from privacy_guard.folders.moves import ChangedError, Fingerprint, fingerprint
from privacy_guard.folders.outbox import Holdups, send
from privacy_guard.folders.settling import Timing
from privacy_guard.folders.watcher import Watcher
from privacy_guard.guard import Guard
from privacy_guard.media.kinds import Kind, kind_of_file
from privacy_guard.media.source import Source
from privacy_guard.messages import Message
from privacy_guard.report import Caveat
from privacy_guard.sharing.outgoing import Outgoing, outcome_of_check, outcome_of_leaving
from privacy_guard.store.history import Outcome
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.settings import Folder
from privacy_guard.store.staging import sweep
from privacy_guard.store.stamp import stamp_of

_HELD = {
    Caveat.LOCATION_STAYS: "held_for_location",
    Caveat.LOCATION_UNKNOWN: "held_for_unknown_location",
}
# These are no fault of the file, which gets its check once the model is back.
_NO_MODEL = ("model_not_set_up", "model_damaged", "loading_failed")


class FolderKeeper:
    """Waiting files, fingerprints and moves belong to one thread, so no two decisions collide."""

    def __init__(self, guard: Guard, ledger: Ledger, listener: Listener, timing: Timing) -> None:
        self.holding = Holding(guard.profile.folder)
        self.watching = listener.watching
        self.folders: Sequence[Folder] = ()
        self._guard, self._history = guard, guard.profile.history
        self._listener, self._timing = listener, timing
        self._open: dict[Arrival, CheckedArrival] = {}
        self._stalled: dict[Arrival, CheckedArrival] = {}
        self._held_records: dict[Path, int | None] = {}
        self._returned: set[Path] = set()
        self._holdups = Holdups(listener.troubled)
        self._active = True
        self._clerk = ThreadPoolExecutor(1, "folders")
        self._watcher = Watcher(ledger, self, guard.profile.folder, timing)

    def watch(
        self, folders: Sequence[Folder], check_existing: Collection[Path] = (), since: int = 0
    ) -> None:
        for folder in folders:
            if folder.destination and folder not in self.folders:
                self._later(partial(sweep, folder.destination))
        self.folders = folders
        self._watcher.watch(folders, check_existing, since or time.time_ns())

    def set_active(self, active: bool) -> None:
        """While inactive nothing is checked, and nothing leaves an outbox by itself."""
        self._active = active
        self._watcher.set_active(active)

    def stop(self) -> None:
        self._active = False
        self._clerk.shutdown(cancel_futures=True)
        self._watcher.stop()

    def keep(self, file: CheckedArrival) -> None:
        """Leave it in a watched folder, or let it leave an outbox."""
        if file.in_outbox:
            self._run(self._approving(file, file.outgoing))
        else:
            self._later(partial(self._decide, file, self._keep))

    def send_copy(self, file: CheckedArrival, copy: SafeCopy) -> None:
        """Let the copy leave the outbox. The original goes to the holding folder."""
        chosen = replace(file.outgoing, chosen=copy)
        self._later(partial(self._decide, file, partial(self._send, outgoing=chosen)))

    def move_out(self, file: CheckedArrival, then: Callable[[Held], None]) -> None:
        self._later(partial(self._decide, file, partial(self._move_out, then=then)))

    def reconsider(self) -> None:
        """The settings or corrections have changed: drop the warnings that no longer hold."""
        self._later(self._reconsider)

    def put_back(self, held: Held) -> None:
        def apply() -> None:
            try:
                self._returned.add(self.holding.put_back(held, self._watcher.wrote))
                self._history.decide(self._held_records.pop(held.path, None), Outcome.KEPT)
            except (OSError, ChangedError) as error:
                self._complain("not_put_back", held.origin, error)

        self._later(apply)

    def arrived(self, arrival: Arrival) -> None:
        def release(handled: Future[float | None]) -> None:
            # Also after an error. The watcher hands out only three files at a time.
            if not handled.cancelled():
                retry = time.monotonic() + self._timing.retry
                self._watcher.release(arrival, retry if handled.exception() else handled.result())

        self._run(self._handling(arrival)).add_done_callback(release)

    def withdrawn(self, arrival: Arrival) -> None:
        self._later(partial(self._close, arrival, Outcome.GONE))

    def crashed(self, error: BaseException) -> None:
        self._listener.troubled(presentable(error, "watching_failed"))

    def _later(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # Stopping. What is undone is found again at the next start.
            self._clerk.submit(action).add_done_callback(self._tell_of_error)

    def _run(self, steps: Steps[Any]) -> Future[Any]:
        running = run_steps(steps, self._later)
        running.add_done_callback(self._tell_of_error)
        return running

    def _tell_of_error(self, done: Future[Any]) -> None:
        if not done.cancelled() and (error := done.exception()):
            self.crashed(error)

    def _handling(self, arrival: Arrival) -> Steps[float | None]:
        """Gives the time at which to try the file again, or None if it needs no other try."""
        if stalled := self._stalled.pop(arrival, None):
            return (yield from self._disposing(stalled))
        before = stamp_of(arrival.path)
        # For a file that can't be read, the check gives the cause.
        kind, marks = Kind.PICTURE, Fingerprint()
        with suppress(OSError):
            kind = kind_of_file(arrival.path)
            marks = fingerprint(arrival.path) if arrival.in_outbox else ()
        if kind is Kind.OTHER and not arrival.in_outbox:
            self._watcher.done(arrival)
            return None

        started, source = time.monotonic(), Source.file(arrival.path)
        checked = yield from result_of(self._guard.submit_check(source, priority=arrival.priority))
        if not arrival.stamp.looks_like(before) or stamp_of(arrival.path) != before:
            self._watcher.again(arrival)
            return None
        if checked.report.error and checked.report.error.code in _NO_MODEL:
            return time.monotonic() + self._timing.careful
        if checked.report.error and started < arrival.since + self._timing.patience:
            return arrival.since + self._timing.patience
        return (yield from self._disposing(CheckedArrival(arrival, kind, Outgoing(checked), marks)))

    def _disposing(self, file: CheckedArrival) -> Steps[float | None]:
        arrival, outgoing = file.arrival, file.outgoing
        if file.in_outbox:
            outgoing = yield from result_of(
                self._guard.submit_release(outgoing, None, arrival.priority)
            )
            if outgoing.copy and arrival.path in self._returned:
                outgoing = Outgoing(outgoing.checked)  # Or it would be moved out again at once.
        if not arrival.is_current:
            return None
        if not self._active:
            self._stalled[arrival] = file
            return time.monotonic()
        if file.in_outbox and not outgoing.waits:
            try:
                self._report(file, outgoing, self._send(file, outgoing))
            except ChangedError:
                self._watcher.again(arrival)
            except OSError as error:
                # The check still holds, since the move compares the fingerprint. A copy is made
                # anew, or a missing destination would pile them up in memory.
                self._stalled[arrival] = file
                self._holdups.add(arrival, error)
                return time.monotonic() + self._timing.retry
        elif file.waits:
            self._open[arrival] = file
            self._report(file, outgoing, Outcome.WAITING)
        else:
            self._report(file, outgoing, outcome_of_check(file.report))
            self._watcher.done(arrival)
        return None

    def _report(self, file: CheckedArrival, outgoing: Outgoing, outcome: Outcome) -> None:
        folder, checked = file.arrival.folder, outgoing.checked
        # Thousands may wait, so none keeps its thumbnail.
        file.outgoing = replace(outgoing, checked=replace(checked, thumbnail=None))
        file.record = self._history.add(
            file.report, str(folder.destination or folder.path), outcome
        )
        self._listener.checked(file, checked)

    def _approving(self, file: CheckedArrival, shown: Outgoing) -> Steps[None]:
        outgoing = yield from result_of(
            self._guard.submit_release(shown, shown.release, Priority.FOLDER)
        )
        if not (caveat := outgoing.release.caveat):
            self._decide(file, partial(self._send, outgoing=outgoing))
        elif file.arrival in self._open:
            file.outgoing = outgoing
            self._listener.troubled(GuardError(_HELD[caveat], name=file.arrival.path.name))

    def _send(self, file: CheckedArrival, outgoing: Outgoing) -> Outcome:
        send(file, outgoing.copy, self.holding, self._watcher.wrote)
        self._holdups.end(file.arrival)
        self._watcher.again(file.arrival)
        return outcome_of_leaving(outgoing, from_outbox=True)

    def _keep(self, file: CheckedArrival) -> Outcome:
        self._watcher.done(file.arrival)
        return Outcome.KEPT

    def _move_out(self, file: CheckedArrival, then: Callable[[Held], None]) -> Outcome:
        held = self.holding.take(file.arrival.path)
        self._held_records[held.path] = file.record
        self._watcher.again(file.arrival)
        then(held)
        return Outcome.MOVED_OUT

    def _decide(self, file: CheckedArrival, action: Callable[[CheckedArrival], Outcome]) -> None:
        if file.arrival not in self._open:
            return
        try:
            self._close(file.arrival, action(file))
        except (OSError, ChangedError) as error:
            if isinstance(error, ChangedError):
                self._watcher.again(file.arrival)
            self._complain("not_moved", file.arrival.path, error)

    def _reconsider(self) -> None:
        # What waits in an outbox stays: sending it can't be undone, so it takes a click.
        for file in list(self._open.values()):
            if not file.in_outbox and not self._guard.judge(file.report).warn:
                self._decide(file, self._keep)

    def _close(self, arrival: Arrival, outcome: Outcome) -> None:
        if self._stalled.pop(arrival, None):
            self._holdups.end(arrival)
        if file := self._open.pop(arrival, None):
            self._returned.discard(arrival.path)
            self._history.decide(file.record, outcome)
            self._listener.closed(file)

    def _complain(self, code: str, path: Path, error: Exception) -> None:
        cause = error if isinstance(error, OSError) else Message("changed_or_in_use")
        self._listener.troubled(GuardError(code, name=path.name, cause=cause))
