"""The result of checking one picture. The window, the socket and the JSON output all use it."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

THRESHOLD = 0.5
"""A score, or a category's score, counts from here up."""


class Verdict(StrEnum):
    PRIVATE = "private"
    PUBLIC = "public"
    UNCHECKED = "unchecked"


class Because(StrEnum):
    """Why `warn` departs from the verdict."""

    SENSITIVITY = "sensitivity"
    MUTED = "muted"
    TRUSTED = "trusted"
    CORRECTED = "corrected"


def found_in(categories: dict[str, float]) -> set[str]:
    return {name for name, score in categories.items() if score >= THRESHOLD}


@dataclass(frozen=True)
class Tag:
    name: str
    presence: float
    """How sure the tagger is that the picture shows this, from 0 to 1."""
    weight: float
    """The word's pull on the score in the tag model: above 0 towards private."""


@dataclass(frozen=True)
class Tags:
    abstract: tuple[Tag, ...] = ()
    concrete: tuple[Tag, ...] = ()


@dataclass(frozen=True)
class Report:
    path: str
    verdict: Verdict
    score: float | None = None
    warn: bool = True
    """Set by the policy. Until then a report warns."""
    because: Because | None = None
    categories: dict[str, float] = field(default_factory=dict)
    tags: Tags = Tags()
    error: str | None = None
    frame: int = 0
    """The frame or page that scored highest, counted from 0."""
    embedding: bytes = field(default=b"", repr=False)
    """The photo's unit SigLIP vector in float16, for corrections. It is left out of the JSON."""

    @classmethod
    def unchecked(cls, path: str, cause: object) -> "Report":
        return cls(path, Verdict.UNCHECKED, error=str(cause))

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["embedding"]
        # Nothing looks for findings yet, and readers of the JSON may count on the field.
        return {**fields, "findings": []}
