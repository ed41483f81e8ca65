"""Tell whether a file has changed, or is still being written."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

_INT64 = 2**63
_LSOF_SECONDS = 20


class Stamp(NamedTuple):
    size: int
    modified: int
    changed: int
    """Unlike `modified`, no program can set it back. A rename or a new label moves it too."""
    inode: int

    @classmethod
    def of(cls, status: os.stat_result) -> Stamp:
        numbers = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        return cls(*(number % _INT64 for number in numbers))

    def looks_like(self, other: Stamp | None) -> bool:
        """By size and time alone, which outlast a remount or a sync client's labels."""
        return other is not None and self[:2] == other[:2]


def stamp_of(path: Path) -> Stamp | None:
    try:
        return Stamp.of(path.stat())
    except OSError:
        return None


def is_open_for_writing(path: Path) -> bool:
    """Known on Linux, for one's own files. Elsewhere the answer is always no."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except OSError:
        return False
    try:
        # The kernel refuses a read lease while a writer exists. If one turns up in this instant
        # we get a signal, so pick one that is ignored: the default would end the process.
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    finally:
        os.close(descriptor)
    return False


def has_writer(path: Path) -> bool:
    """Also asks on macOS, where that is slow. Windows itself won't remove a file that is open."""
    if sys.platform != "darwin":
        return is_open_for_writing(path)
    try:
        command = [shutil.which("lsof") or "/usr/sbin/lsof", "-w", "-F", "a", "--", str(path)]
        modes = subprocess.run(command, capture_output=True, timeout=_LSOF_SECONDS).stdout.split()
    except OSError, subprocess.TimeoutExpired:
        return False
    return b"aw" in modes or b"au" in modes
