"""What the rules for text look at, and what they give back."""

import re
from dataclasses import dataclass, field

from privacy_guard.messages import Message
from privacy_guard.report import FindingKind

MASK = "••••"


@dataclass(frozen=True, repr=False)
class Passage:
    text: str
    labels: tuple[str, ...] = ()
    """The nearest text to its left, and the nearest above it."""
    around: str = ""
    """All text within a few lines of it."""
    pale: bool = False
    """Faint against its ground, like the hint in an empty field."""
    joined: bool = False
    """Made of pieces that stand in a row, and may have nothing to do with each other."""

    def introduces(self, position: int, words: re.Pattern[str]) -> bool:
        """Whether `words` come just before `position`, or in a label if nothing else does."""
        before = self.text[:position]
        places = [before[-40:]] if any(map(str.isalpha, before)) else self.labels
        return any(words.search(place) for place in places)


@dataclass(frozen=True)
class Match:
    kind: FindingKind
    span: tuple[int, int]
    detail: Message = field(repr=False)
    warn: bool = True


def masked(value: str) -> Message:
    """`value` has `MASK` in place of all but a few characters."""
    return Message("masked_value", value=value)


def last_digits(value: str, count: int, opening: str = "") -> Message:
    return masked(f"{opening}{MASK} {re.sub(r'[^0-9A-Z]', '', value)[-count:]}")
