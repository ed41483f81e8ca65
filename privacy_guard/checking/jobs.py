"""What passes between the app and its worker process. Nothing here imports a decoder or a model."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from privacy_guard.checking.results import Bitmap, Checked, SafeCopy
from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.media.source import Source
from privacy_guard.report import ALL_SKIPPED, Cover, Finding, Report, Skipped


@dataclass(frozen=True)
class Config:
    models_dir: Path
    model: str = "default"
    """`default`, `paper`, or the folder of a trained classifier."""
    device: Device = Device.AUTO


class Depth(Enum):
    QUICK = auto()
    """No text or codes in the picture are read."""
    NORMAL = auto()
    THOROUGH = auto()
    """For covering: text is read in any picture, and the object detector runs."""


@dataclass(frozen=True)
class SoFar:
    """Sent during a check, so that a failure, a crash or a time-out loses no finding."""

    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ALL_SKIPPED


@dataclass(frozen=True)
class CheckJob:
    source: Source
    thumbnail_side: int = 0
    depth: Depth = Depth.NORMAL
    upcoming: tuple[Path, ...] = ()
    """The files that are likely to be checked next."""
    covers: tuple[Cover, ...] = ()
    """Of a copy: where it was painted over."""
    documents: tuple[Finding, ...] = ()
    """Of a copy: those that its original showed, which the covers may have disguised."""
    watched: tuple[str, ...] = field(default=(), repr=False)
    """The user's own details. The checker fills them in when the job's turn comes."""

    def failed(self, error: GuardError, so_far: SoFar) -> Checked:
        report = Report.unchecked(self.source.name, error.message)
        return Checked(self.source, replace(report, **vars(so_far)), watched=self.watched)


@dataclass(frozen=True)
class PreviewJob:
    source: Source
    frame: int
    side: int

    def failed(self, error: GuardError, so_far: SoFar) -> None:
        return None


@dataclass(frozen=True)
class CopyJob:
    source: Source
    covers: tuple[Cover, ...] = ()
    thumbnail_side: int = 0
    depth: Depth = Depth.NORMAL
    """Of the copy's own check, like `documents`."""
    documents: tuple[Finding, ...] = ()
    watched: tuple[str, ...] = field(default=(), repr=False)

    def failed(self, error: GuardError, so_far: SoFar) -> GuardError:
        return error


Job = CheckJob | PreviewJob | CopyJob
Result = Checked | Bitmap | SafeCopy | GuardError | None


@dataclass(frozen=True)
class Reply:
    """Every reply names the device, since CUDA can give way to the CPU at any time."""

    result: Result
    device: Device
    notice: str
