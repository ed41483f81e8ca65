"""Files on their way to a site, and the question that the person is asked about them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from privacy_guard.media.source import Source
from privacy_guard.sharing.outgoing import Decision, Outgoing


@dataclass(frozen=True)
class Upload:
    site: str
    files: tuple[Source, ...]
    private_window: bool = False


@dataclass(frozen=True)
class Question:
    """Put an answer in `answer`, one decision for each file. If it is cancelled, stop asking."""

    site: str
    files: Sequence[Outgoing]
    private_window: bool
    answer: Future[list[Decision]] = field(default_factory=Future)

    def settle(self, decisions: list[Decision]) -> None:
        with suppress(InvalidStateError):  # The tab closed at the same moment.
            self.answer.set_result(decisions)


class Reviewer(Protocol):
    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        """Check the files, ask the person if need be, and give one decision for each.

        Callable from any thread. `on_asking` is called when the question appears, and
        cancelling the future takes it away again.
        """
