"""One watched folder: its live events where they can be had, and when to rescan it."""

import logging
import os
import unicodedata
from collections.abc import Callable
from pathlib import Path

import psutil
from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from privacy_guard.store.settings import Folder

# Seconds between rescans at least, and the share of a core that they may take at most.
_WITH_EVENTS = (60, 0.001)
_WITHOUT_EVENTS = (5, 0.003)
_REMOTE = ("nfs", "cifs", "smb", "afp", "9p", "dav", "ceph", "fuse.", "macfuse", "vboxsf", "drvfs")
# Leaving out opens and reads spares us an event for every look at a file, our own included.
_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileClosedEvent),
    *(events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent, events.EventsLostEvent),
]

# watchdog's warnings name files, so they are not logged. Each one starts a rescan.
logging.getLogger("watchdog").setLevel(logging.ERROR)


def is_remote(path: str) -> bool:
    """Changes made from another machine raise no events here."""
    if path.startswith("\\\\"):
        return True
    mounts = [
        m for m in psutil.disk_partitions(all=True) if Path(path).is_relative_to(m.mountpoint)
    ]
    mount = max(reversed(mounts), key=lambda m: len(m.mountpoint), default=None)
    return bool(mount and ("remote" in mount.opts or any(x in mount.fstype for x in _REMOTE)))


def _plain(path: str) -> str:
    return unicodedata.normalize("NFD", path).casefold()


class Root(events.FileSystemEventHandler):
    def __init__(
        self, folder: Folder, on_event: Callable[[Root, events.FileSystemEvent], None]
    ) -> None:
        self.folder = folder
        self.path = os.path.realpath(folder.path)
        self.is_outbox = folder.destination is not None
        self.next_scan = 0.0
        self.readable = True
        self._on_event = on_event
        self._identity: tuple[int, int] | None = None
        self._observer: BaseObserver | None = None

    @property
    def present(self) -> bool:
        return self._identity is not None

    @property
    def has_events(self) -> bool:
        return self._observer is not None

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._on_event(self, event)

    def holds(self, path: str) -> bool:
        return path.startswith(os.path.join(self.path, ""))

    def respelled(self, path: str) -> str:
        """macOS reports a path with the disk's own capitals and accents, not with ours."""
        depth = self.path.rstrip(os.sep).count(os.sep) + 1
        *start, rest = path.split(os.sep, depth)
        is_ours = _plain(os.sep.join(start)) == _plain(self.path)
        return os.path.join(self.path, rest) if is_ours else path

    def reconnect(self) -> None:
        """Notice a folder that went, came back or was replaced, and watch what is there now."""
        try:
            status = os.stat(self.path)
            identity = (status.st_dev, status.st_ino)
        except OSError:
            identity = None
        deaf = self._observer and not all(each.is_alive() for each in self._observer.emitters)
        if identity == self._identity and not deaf:
            return
        self.close()
        self._identity, self.next_scan = identity, 0
        if identity and not is_remote(self.path):
            observer = Observer()
            try:
                observer.schedule(self, self.path, recursive=True, event_filter=_EVENTS)
                observer.start()
                self._observer = observer
            except OSError:  # Out of inotify watches, most likely. Rescans take over.
                observer.stop()

    def scanned(self, now: float, cpu_seconds: float) -> None:
        least, share = _WITH_EVENTS if self.has_events else _WITHOUT_EVENTS
        self.next_scan = now + max(least, cpu_seconds / share)

    def close(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
            self._observer = None
