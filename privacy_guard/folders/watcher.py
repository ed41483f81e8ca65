"""Turn events and rescans into arrivals: each new or changed file once, when it is whole.

All state belongs to one thread. The public methods are for any thread, and post to that one.
"""

import os
import queue
import stat
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from watchdog import events

from privacy_guard.checking.status import Priority
from privacy_guard.folders.arrivals import Arrival
from privacy_guard.folders.root import Root
from privacy_guard.folders.scan import is_placeholder, is_skipped_file, is_skipped_folder, scan
from privacy_guard.folders.settling import Settling, Timing
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.settings import Folder
from privacy_guard.store.stamp import Stamp, stamp_of

# Few enough that a pause, or a newer arrival, takes effect at once.
_AT_A_TIME = 3


class Receiver(Protocol):
    """Called on the watcher's thread."""

    def arrived(self, arrival: Arrival) -> None:
        """Answer each call with one `Watcher.release`."""

    def withdrawn(self, arrival: Arrival) -> None: ...

    def crashed(self, error: Exception) -> None: ...

    def watching(self, unreachable: list[Folder]) -> None:
        """After each change of the folders, and whenever one goes or returns."""


class Watcher:
    def __init__(self, ledger: Ledger, receiver: Receiver, own: Path, timing: Timing) -> None:
        self._ledger, self._receiver, self._timing = ledger, receiver, timing
        self._own = os.path.realpath(own)
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._roots: list[Root] = []
        self._settling = Settling(timing)
        self._arrivals: dict[str, Arrival] = {}
        self._skip_before: dict[str, int] = {}
        self._handed_out = 0
        self._running = self._active = True
        self._next_look = 0.0
        self._unreachable: list[Folder] | None = None
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def watch(
        self, folders: Sequence[Folder], check_existing: Collection[Path], since: int
    ) -> None:
        """In a folder that is new to the ledger, files older than `since` (ns) are left alone."""
        self._inbox.put(partial(self._set_folders, folders, check_existing, since))

    def set_active(self, active: bool) -> None:
        """While inactive, arrivals wait."""
        self._inbox.put(lambda: setattr(self, "_active", active))

    def release(self, arrival: Arrival, again_at: float | None = None) -> None:
        """Make room for the next. With `again_at`, this one comes back no sooner than that."""

        def apply() -> None:
            self._handed_out -= 1
            if again_at is not None:
                self._settling.add(arrival, again_at)

        self._inbox.put(apply)

    def again(self, arrival: Arrival) -> None:
        """Start over with a file that changed while it was being handled."""
        self._inbox.put(partial(self._restart, arrival))

    def done(self, arrival: Arrival) -> None:
        """This version of the file needs no more attention, now or after a restart."""
        self._inbox.put(partial(self._finish, arrival))

    def wrote(self, path: Path) -> None:
        """The app itself put this file there, so it needs no check."""
        if stamp := stamp_of(path):
            self._inbox.put(partial(self._adopt, os.path.realpath(path), stamp))

    def stop(self) -> None:
        self._inbox.put(lambda: setattr(self, "_running", False))
        self._thread.join()

    def _run(self) -> None:
        while self._running:
            try:
                self._step()
            except Exception as error:  # A thread that died would leave folders unguarded, unseen.
                self._receiver.crashed(error)
                time.sleep(1)
        for root in self._roots:
            root.close()

    def _step(self) -> None:
        scans = [root.next_scan for root in self._roots if root.present]
        due = min([self._next_look, self._settling.next_due, *scans])
        with suppress(queue.Empty):
            self._inbox.get(timeout=max(due - time.monotonic(), 0) if self._roots else None)()
        # Events first: they tell a rename from a removal better than a scan does.
        if self._inbox.empty():
            self._look_after_roots()
        self._settling.advance(time.monotonic())
        while self._active and self._handed_out < _AT_A_TIME and (arrival := self._settling.take()):
            self._handed_out += 1
            self._receiver.arrived(arrival)

    def _set_folders(self, folders: Sequence[Folder], check: Collection[Path], since: int) -> None:
        old = {root.folder: root for root in self._roots}
        self._roots = [old.pop(f) if f in old else Root(f, self._post) for f in folders]
        for root in old.values():
            root.close()
            self._ledger.remove_folder(root.path)
            self._ledger.forget(
                [p for p in self._ledger.files if root.holds(p) and not self._owner(p)]
            )
        for path, arrival in list(self._arrivals.items()):
            owner = self._owner(path)
            if not owner or owner.folder != arrival.folder:
                self._withdraw(path)
        for root in self._roots:
            root.next_scan = 0
            if root.folder.path in check:
                self._ledger.forget([path for path in self._ledger.files if root.holds(path)])
                self._ledger.add_folder(root.path)
            self._skip_before.setdefault(root.path, since)
        self._skip_before = {root.path: self._skip_before[root.path] for root in self._roots}
        self._next_look, self._unreachable = 0, None

    def _look_after_roots(self) -> None:
        now = time.monotonic()
        if now >= self._next_look:
            self._next_look = now + self._timing.presence
            for root in self._roots:
                root.reconnect()
        for root in self._roots:
            if root.present and now >= root.next_scan:
                started = time.thread_time()
                self._rescan(root)
                root.scanned(time.monotonic(), time.thread_time() - started)
        unreachable = [root.folder for root in self._roots if not (root.present and root.readable)]
        if unreachable != self._unreachable:
            self._unreachable = unreachable
            self._receiver.watching(unreachable)

    def _rescan(self, root: Root) -> None:
        others = {self._own, *(other.path for other in self._roots if other is not root)}
        # Moving a file that was reached through a link would take it from some other folder.
        files, refused = scan(root.path, others, follow_links=not root.is_outbox)
        root.readable = root.path not in refused
        if root.readable and not root.is_outbox and root.path not in self._ledger.folders:
            since = self._skip_before[root.path]
            stamps = {p: Stamp.of(status) for p, status in files.items() if p not in self._arrivals}
            self._ledger.remember({p: s for p, s in stamps.items() if s.changed < since})
            self._ledger.add_folder(root.path)
        for path, status in files.items():
            self._consider(root, path, status, Priority.SCAN)

        unlisted = tuple(os.path.join(folder, "") for folder in refused)
        # An empty folder may be a mount point whose drive will return with every file.
        noted = [*self._arrivals, *(self._ledger.files if files else ())]
        for path in noted:
            if path not in files and self._owner(path) is root and not path.startswith(unlisted):
                self._gone(path)

    def _post(self, root: Root, event: events.FileSystemEvent) -> None:
        self._inbox.put(partial(self._on_event, root, event))

    def _on_event(self, root: Root, event: events.FileSystemEvent) -> None:
        source, target = (root.respelled(os.fsdecode(p)) for p in (event.src_path, event.dest_path))
        if event.is_directory or isinstance(event, events.EventsLostEvent):
            root.next_scan = min(root.next_scan, time.monotonic() + self._timing.quiet)
            self._next_look = min(self._next_look, root.next_scan)
        elif isinstance(event, events.FileDeletedEvent):
            self._gone(source)
            self._examine(source)
            # Windows can't say that what went was a folder.
            root.next_scan = min(root.next_scan, time.monotonic() + self._timing.patience)
        elif target:
            self._examine(target)
            self._gone(source)
            self._examine(source)
        else:
            self._examine(source, written=isinstance(event, events.FileClosedEvent))

    def _owner(self, path: str) -> Root | None:
        """Where folders are nested, a file belongs to the innermost."""
        holders = [root for root in self._roots if root.holds(path)]
        return max(holders, key=lambda root: len(root.path), default=None)

    def _examine(self, path: str, written: bool = False) -> None:
        root = self._owner(path)
        if not root or path.startswith(os.path.join(self._own, "")):
            return
        *folders, name = path[len(root.path) :].split(os.sep)
        if is_skipped_file(name) or any(map(is_skipped_folder, folders)):
            return
        try:
            status = os.stat(path)
        except OSError:
            return
        if stat.S_ISREG(status.st_mode):
            self._consider(root, path, status, Priority.FOLDER, written)

    def _consider(
        self,
        root: Root,
        path: str,
        status: os.stat_result,
        priority: Priority,
        written: bool = False,
    ) -> None:
        stamp, arrival = Stamp.of(status), self._arrivals.get(path)
        # An outbox remembers nothing: whatever lies in it has yet to leave.
        known = (
            arrival.stamp if arrival else None if root.is_outbox else self._ledger.files.get(path)
        )
        if stamp == known if written else stamp.looks_like(known):
            return
        self._withdraw(path)
        # A renamed file is not checked again, unless it came from another watched folder.
        former = self._ledger.former_name(stamp)
        renamed = [former] if former and self._owner(former) is root else []
        # A placeholder is in the cloud already, so there is nothing to warn of when it downloads.
        if renamed or is_placeholder(status):
            self._ledger.forget(renamed)
            self._ledger.remember({path: stamp})
            return
        self._ledger.forget([path])
        now = time.monotonic()
        arrival = Arrival(Path(path), Path(root.path), root.folder, stamp, priority, now)
        self._arrivals[path] = arrival
        self._settling.add(arrival, now + self._timing.quiet)

    def _withdraw(self, path: str) -> None:
        if arrival := self._arrivals.pop(path, None):
            arrival.is_current = False
            self._receiver.withdrawn(arrival)

    def _gone(self, path: str) -> None:
        self._withdraw(path)
        self._ledger.forget([path])

    def _restart(self, arrival: Arrival) -> None:
        if arrival.is_current:
            self._gone(str(arrival.path))
            self._examine(str(arrival.path))

    def _finish(self, arrival: Arrival) -> None:
        if arrival.is_current:
            del self._arrivals[str(arrival.path)]
            arrival.is_current = False
            if arrival.folder.destination is None:
                self._ledger.remember({str(arrival.path): arrival.stamp})

    def _adopt(self, path: str, stamp: Stamp) -> None:
        if (root := self._owner(path)) and not root.is_outbox:
            self._withdraw(path)
            self._ledger.remember({path: stamp})
