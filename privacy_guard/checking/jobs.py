"""What passes between the app and its worker process. Nothing here imports a decoder or a model."""

from dataclasses import dataclass, field
from pathlib import Path

from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.report import Report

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


@dataclass(frozen=True)
class Checked:
    report: Report
    thumbnail: Bitmap | None = None


@dataclass(frozen=True)
class CheckJob:
    item: Item
    thumbnail_side: int = 0

    def failed(self, error: GuardError) -> Checked:
        return Checked(Report.unchecked(self.item.name, error))


@dataclass(frozen=True)
class PreviewJob:
    item: Item
    frame: int
    side: int

    def failed(self, error: GuardError) -> None:
        return None


Job = CheckJob | PreviewJob


@dataclass(frozen=True)
class Reply:
    """Every reply names the device, since CUDA can give way to the CPU at any time."""

    result: Checked | Bitmap | None
    device: Device
    notice: str
