"""Put a safe copy on disk: whole or not at all, and never in the place of another file."""

import itertools
import math
import os
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from privacy_guard.errors import GuardError
from privacy_guard.store.files import flush, remove

_PREFIX, _SUFFIX = ".privacy-guard-", ".tmp"
"""Around the name of a file that is still being written."""

_ABANDONED_SECONDS = 600
_LONGEST_NAME, _LONGEST_SUFFIX = 255, 16
_SAME_FORMAT = {".jpg": (".jpeg", ".jpe", ".jfif"), ".tiff": (".tif",)}


def with_true_suffix(path: Path, suffix: str) -> Path:
    """`path` as it is if its ending already names the format of `suffix`, in any spelling."""
    if path.suffix.lower() in (suffix, *_SAME_FORMAT.get(suffix, ())):
        return path
    # The end of "Screenshot 10.41.07" is part of its name.
    is_suffix = path.suffix[1:].isalpha() and len(path.suffix) <= 5
    return path.with_name(_fitted(path.stem if is_suffix else path.name, suffix))


def free_names(target: Path) -> Iterator[Path]:
    """`target`, then "name (2)" and so on."""
    yield target
    has_suffix = len(target.suffix) <= _LONGEST_SUFFIX
    stem, suffix = (target.stem, target.suffix) if has_suffix else (target.name, "")
    for number in itertools.count(2):
        yield target.with_name(_fitted(stem, f" ({number}){suffix}"))


def _fitted(stem: str, ending: str) -> str:
    """The stem loses whole characters until file systems accept the name."""
    stem = stem[:_LONGEST_NAME]
    while len((stem + ending).encode(errors="replace")) > _LONGEST_NAME:
        stem = stem[:-1]
    return stem + ending


def refuse_original(original: Path, target: Path) -> None:
    """Links, and disks that ignore letter case, give one file several names."""
    if os.path.exists(original) and os.path.exists(target) and original.samefile(target):
        raise GuardError("is_original", path=target)


@contextmanager
def staged(blocks: Iterable[bytes], folder: Path, mode: int = 0o666) -> Iterator[Path]:
    """A temporary file that is safely on disk. The umask narrows `mode`. Raises `OSError`."""
    temporary = folder / f"{_PREFIX}{secrets.token_hex(6)}{_SUFFIX}"
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines(blocks)
            flush(file)
        yield temporary
    finally:
        remove(temporary)


def sweep(folder: Path, older_than: float = -math.inf) -> None:
    """Remove the temporary files of writes that were cut short. Their sources still exist."""
    with suppress(OSError):
        for leftover in folder.glob(f"{_PREFIX}*{_SUFFIX}"):
            if time.time() - leftover.stat().st_ctime > older_than:
                remove(leftover)


def write_copy(target: Path, data: bytes) -> Path:
    """Gives the path that the copy got, which is the first free name. Raises `GuardError`."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        sweep(target.parent, _ABANDONED_SECONDS)  # A newer one may be another program's work.
        with staged([data], target.parent) as temporary:
            return next(path for path in free_names(target) if claim(temporary, path))
    except OSError as error:
        raise GuardError("copy_not_saved", folder=target.parent, cause=error) from error


def claim(temporary: Path, path: Path) -> bool:
    """Give a finished file its name, unless that is taken. The caller removes `temporary`."""
    if os.path.lexists(path):
        return False
    try:
        os.link(temporary, path)  # Unlike a rename, this fails if the name was just taken.
    except FileExistsError:
        return False
    except OSError:  # FAT and many cloud drives have no hard links.
        temporary.rename(path)
    return True
