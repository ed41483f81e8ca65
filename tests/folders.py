"""Shared by the tests of watched folders."""

import time

from privacy_guard.watcher.settling import Timing
from tests import pictures

QUICK = Timing(quiet=0.1, careful=0.3, patience=1.5, retry=0.3, presence=0.2)
PRIVATE = pictures.encode(pictures.passport(), "JPEG")
HARMLESS = pictures.encode(pictures.flower(), "JPEG")


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


def names(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
