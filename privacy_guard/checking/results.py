"""What the worker gives back: a checked file, a safe copy, or a picture to show."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from privacy_guard.media.source import Source
from privacy_guard.messages import Message
from privacy_guard.report import Cover, Report
from privacy_guard.store.staging import refuse_original, with_true_suffix, write_copy

THUMBNAIL_SIDE = 160


@dataclass(frozen=True)
class Bitmap:
    width: int
    height: int
    rgb: bytes = field(repr=False)


@dataclass(frozen=True)
class Checked:
    source: Source
    """With its checksum, so that no copy or preview is made of other bytes than were checked."""
    report: Report
    thumbnail: Bitmap | None = None
    lines: tuple[Cover, ...] = ()
    """Where any text was seen, after a thorough check."""
    is_animation: bool = False
    watched: tuple[str, ...] = field(default=(), repr=False)
    """The user's own details that were looked for. Once they change, this check is out of date."""


@dataclass(frozen=True)
class SafeCopy:
    """A copy in memory that has been checked again."""

    name: str
    """The original's, with an ending that is true to `data`."""
    data: bytes = field(repr=False)
    media_type: str
    suffix: str
    report: Report
    """The copy's own check, which says what remains."""
    removed: tuple[Message, ...] = ()
    covered: int = 0
    """How many areas were filled."""
    re_encoded: bool = False
    thumbnail: Bitmap | None = None
    original: Path | None = None
    keeps_frames: bool = True
    """Whether its frames are numbered like the original's. An encoder may merge like ones."""
    search: Checked | None = field(default=None, repr=False)
    """The thorough check of the original, if the copy needed one."""
    covers: tuple[Cover, ...] = field(default=(), repr=False)

    def named_neutrally(self, number: int | None = None) -> SafeCopy:
        """A name can hold a date, a place or a person. This one says nothing."""
        return replace(self, name=f"photo{'' if number is None else f'-{number}'}{self.suffix}")

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the copy, and give the path that it got. Raises `GuardError`.

        The original is refused. A wrong ending is corrected, and a taken name gets a number.
        """
        target = with_true_suffix(Path(path), self.suffix)
        if self.original:
            refuse_original(self.original, Path(path))
            refuse_original(self.original, target)
        return write_copy(target, self.data)
