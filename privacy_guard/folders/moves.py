"""Move a file so that a crash or a full disk loses nothing, and nothing is overwritten.

The file is copied under a temporary name, flushed, given its name, and only then removed at the
source. Each block is compared with the file's fingerprint before it is written, so a byte that was
not checked never reaches the destination, not even for a moment.
"""

import hashlib
import itertools
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from privacy_guard.store.files import remove
from privacy_guard.store.staging import claim, free_names, staged
from privacy_guard.store.stamp import has_writer, stamp_of

Fingerprint = tuple[bytes, ...]

_BLOCK = 4 * 1024 * 1024


class ChangedError(Exception):
    """The file is no longer the one that was fingerprinted. It stays where it is."""


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_BLOCK), b"")


def fingerprint(path: Path) -> Fingerprint:
    return tuple(hashlib.sha256(block).digest() for block in _blocks(path))


def move(
    source: Path,
    target: Path,
    expected: Fingerprint,
    staging: Path | None = None,
    on_placed: Callable[[Path], None] = lambda placed: None,
    with_attributes: bool = False,
) -> Path:
    """Gives the path that the file got: `target`, or "name (2)" and so on if that is taken.

    `staging` is a folder on the target's disk for the temporary file. An identical file under the
    name counts as this move, done before a crash. Extended attributes, such as a download's
    address, are not checked, so they stay behind unless asked for.

    Raises `OSError` or `ChangedError`.
    """
    before = stamp_of(source)
    if has_writer(source):
        raise ChangedError
    # Closed to others until it has the permissions of its source.
    with staged(_verified(source, expected), staging or target.parent, mode=0o600) as temporary:
        _copy_status(source, temporary, with_attributes)
        placed = _settle(temporary, target, source, expected)
    on_placed(placed)
    if stamp_of(source) != before or has_writer(source):
        raise ChangedError
    remove(source)
    return placed


def deliver(data: bytes, target: Path, staging: Path) -> Path:
    """Like `move`, for a file that exists only in memory. Raises `OSError`."""
    with staged([data], staging) as temporary:
        return _settle(temporary, target, temporary, fingerprint(temporary))


def _copy_status(source: Path, target: Path, with_attributes: bool) -> None:
    """Not `copystat`, which takes the attributes along, and on macOS the flag that locks a file."""
    status = source.stat()
    if with_attributes and hasattr(os, "listxattr"):
        with suppress(OSError):
            for name in os.listxattr(source):
                with suppress(OSError):  # Some are the system's own.
                    os.setxattr(target, name, os.getxattr(source, name))
    with suppress(OSError):  # Some drives keep neither times nor permissions.
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
        target.chmod(stat.S_IMODE(status.st_mode))


def _verified(path: Path, expected: Fingerprint) -> Iterator[bytes]:
    for block, digest in itertools.zip_longest(_blocks(path), expected, fillvalue=b""):
        if hashlib.sha256(block).digest() != digest:
            raise ChangedError
        yield block


def _settle(temporary: Path, target: Path, source: Path, expected: Fingerprint) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    placed = next(path for path in free_names(target) if _place(temporary, path, source, expected))
    _flush_folder(placed.parent)
    return placed


def _place(temporary: Path, path: Path, source: Path, expected: Fingerprint) -> bool:
    if os.path.lexists(path):
        # A link to the source is no second copy of it.
        is_copy = path.is_file() and not path.is_symlink() and not path.samefile(source)
        same_size = is_copy and path.stat().st_size == temporary.stat().st_size
        return same_size and fingerprint(path) == expected
    return claim(temporary, path)


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives can't.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
