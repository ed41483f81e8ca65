"""One line of the answer."""

from dataclasses import dataclass
from enum import IntEnum


class Level(IntEnum):
    FINE = 0
    NOTE = 1
    """Nothing is broken, but the person may be less guarded than they think."""
    FAULT = 2


@dataclass(frozen=True)
class Line:
    level: Level
    text: str
    remedy: str = ""


def fine(text: str) -> Line:
    return Line(Level.FINE, text)


def note(text: str, remedy: str) -> Line:
    return Line(Level.NOTE, text, remedy)


def fault(text: str, remedy: str) -> Line:
    return Line(Level.FAULT, text, remedy)
