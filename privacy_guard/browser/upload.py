"""Photos on their way to a site, and what the person decided about each."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Photo:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Upload:
    site: str
    photos: tuple[Photo, ...]
    private_window: bool = False


@dataclass(frozen=True)
class Replacement:
    """A file that the site gets in place of the original."""

    name: str
    media_type: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Decision:
    share: bool
    replacement: Replacement | None = None


class Reviewer(Protocol):
    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        """Check the photos, ask the person if any warns, and give one decision for each.

        Callable from any thread. `on_asking` is called when the question appears, and
        cancelling the future takes it away again.
        """
