"""What passes between the app and its worker process. Nothing here imports a decoder or a model."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.report import Box, Report

THUMBNAIL_SIDE = 160


@dataclass(frozen=True)
class Config:
    models_dir: Path
    model: str = "default"
    """`default`, `paper`, or the folder of a trained classifier."""
    device: Device = Device.AUTO


@dataclass(frozen=True)
class Item:
    """A file, or a picture that exists only in memory, under the name to report it by."""

    name: str
    content: Path | bytes = field(repr=False)

    @classmethod
    def file(cls, path: Path) -> "Item":
        return cls(str(path), path)


@dataclass(frozen=True)
class Bitmap:
    width: int
    height: int
    rgb: bytes = field(repr=False)


class Depth(Enum):
    QUICK = auto()
    """No text or codes are read."""
    NORMAL = auto()
    THOROUGH = auto()
    """For covering: text is read in any picture, and faces are looked for."""


@dataclass(frozen=True)
class Checked:
    report: Report
    thumbnail: Bitmap | None = None
    lines: tuple[Box, ...] = ()
    """Where any text was seen, after a thorough check."""


@dataclass(frozen=True)
class SafeCopy:
    data: bytes = field(repr=False)
    media_type: str
    suffix: str
    """With its dot, and true to `data`."""
    removed: tuple[str, ...]
    """In plain words, such as "location" or "thumbnail"."""
    covered: int
    """How many areas were filled."""
    re_encoded: bool
    checked: Checked
    """The copy's own check, which says what remains."""


@dataclass(frozen=True)
class CheckJob:
    item: Item
    thumbnail_side: int = 0
    depth: Depth = Depth.NORMAL
    upcoming: tuple[Path, ...] = ()
    """The files that are likely to be checked next."""

    def failed(self, error: GuardError) -> Checked:
        return Checked(Report.unchecked(self.item.name, error))


@dataclass(frozen=True)
class PreviewJob:
    item: Item
    frame: int
    side: int

    def failed(self, error: GuardError) -> None:
        return None


@dataclass(frozen=True)
class CleanJob:
    item: Item
    covers: tuple[Box, ...] = ()
    """Each is filled in every frame."""
    thumbnail_side: int = 0

    def failed(self, error: GuardError) -> GuardError:
        return error


Job = CheckJob | PreviewJob | CleanJob
Result = Checked | Bitmap | SafeCopy | GuardError | None


@dataclass(frozen=True)
class Reply:
    """Every reply names the device, since CUDA can give way to the CPU at any time."""

    result: Result
    device: Device
    notice: str
