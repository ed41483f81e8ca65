"""What every kind of file offers. To add a format, write a medium and list it in opening.py."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from PIL import Image

from privacy_guard.arrays import Pixels
from privacy_guard.media.remarks import Remarks
from privacy_guard.messages import Message
from privacy_guard.report import Box, Cover, Finding

NETWORK_SIDE = 224


class View(Protocol):
    """Something that a person could see: a frame or a page."""

    @property
    def index(self) -> int:
        """Its number in the file. It also stands for the like frames that follow it."""

    @property
    def size(self) -> tuple[int, int]:
        """In the file's own pixels."""

    @property
    def picture(self) -> Image.Image:
        """Upright, opaque sRGB, reduced to a few hundred pixels."""

    @property
    def is_lossless(self) -> bool:
        """Whether it is stored as screenshots are."""

    @property
    def is_moment(self) -> bool:
        """Whether it is one moment of an animation, as opposed to a page or a still picture."""

    def sharp(self, side: int) -> Image.Image:
        """Upright, at no less than `side` on each side if the file holds as much."""


@dataclass(frozen=True)
class Part:
    """A view, or a photo inside one."""

    box: Box
    turns: int = 0
    """The quarter turns, anticlockwise, that set it upright."""


@dataclass(frozen=True)
class Metadata:
    findings: list[Finding]
    is_complete: bool
    """Whether all metadata was surely read. If the views then decode, it counts as complete too."""
    remarks: Remarks = field(default_factory=Remarks)
    """Its text, for the rules to read."""


@dataclass(frozen=True)
class Copy:
    """Not yet checked."""

    data: bytes = field(repr=False)
    media_type: str
    suffix: str
    re_encoded: bool
    covered: int
    keeps_frames: bool
    """Whether its frames are numbered like the original's."""


class Medium(Protocol):
    """One opened file. Every method but `metadata` may raise `UnreadableError`."""

    checksum: int

    def metadata(self) -> Metadata:
        """The location, the camera and any text. This works on a file that can't be decoded."""

    def pixels_to_hold(self) -> int:
        """About how many pixels `views` would keep in memory."""

    def views(self) -> Sequence[View]:
        """Each one that differs from the one before. There is at least one."""

    def preview(self, frame: int, side: int) -> Image.Image:
        """A frame in its true colours, at no less than `side` on each side."""

    def hidden(self) -> list[Finding]:
        """What the file holds that no view shows."""

    def inventory(self) -> list[Message]:
        """All that it holds beside its views. A safe copy's is empty."""

    def copy(self, covers: Sequence[Cover]) -> Copy:
        """The same views with the covers on, and nothing else."""


def fitted(picture: Image.Image, side: int) -> Image.Image:
    """No larger than `side` either way. Pillow's `thumbnail` leaves a thin strip with no pixels."""
    scale = min(side / max(picture.size), 1)
    width, height = (max(round(length * scale), 1) for length in picture.size)
    return picture.resize((width, height), reducing_gap=2)


def network_input(picture: Image.Image, side: int = NETWORK_SIDE) -> Pixels:
    """The whole view, never cropped, since what is private may sit at the edge."""
    return np.asarray(picture.resize((side, side), Image.Resampling.BILINEAR))
