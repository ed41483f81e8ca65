"""The result of checking one file. Every interface uses it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from privacy_guard.messages import NOTHING, Message

THRESHOLD = 0.5
"""A score, or a category's score, counts from here up."""
# A second reason is named only when it is nearly certain.
_NAMED_FROM = (THRESHOLD, 0.8)

IDENTITY = "identity_document"
PAPERS = ("bank_card", "prescription", "chat", "ticket")
"""With `IDENTITY`, the kinds of document whose fields a copy covers."""

CONTENTS = {
    "conversation": "text",
    "mail": "text",
    "money": "money",
    "health": "health",
    "codes": "text",
    "contacts": "text",
    "calendar": "text",
    "diary": "text",
}
"""What the text of a page can be about, each with the category that mutes it."""
TOLD = ("conversation", "mail", "health", "calendar", "diary")
"""The contents that lie in the words themselves. The others are gone with their values."""

_PEOPLE = ("children", "portrait", "social")
ALL_TEXT = "all_text"
ANSWERS: dict[str, tuple[str, ...]] = {
    "face": _PEOPLE,
    "plate": ("plate",),
    "screen": ("text",),
    IDENTITY: ("identity", "text"),
    "bank_card": ("money", "identity", "text"),
    "chat": ("text",),
    "ticket": ("text", "money", "identity"),
    "prescription": ("text", "health"),
    **{content: ("text", CONTENTS[content]) for content in TOLD},
    ALL_TEXT: ("text", "money"),
}
"""For each subject, the categories that no longer warn once all of it is covered."""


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
    FINDING = "finding"
    COVERED = "covered"
    READING = "reading"


class FindingKind(StrEnum):
    LOCATION = "location"
    CAMERA = "camera"
    HIDDEN_CONTENT = "hidden_content"
    CARD_NUMBER = "card_number"
    IBAN = "iban"
    ID_DOCUMENT = "id_document"
    SECRET = "secret"
    EMAIL = "email"
    PHONE = "phone"
    ADDRESS = "address"
    NAME = "name"
    BIRTH_DATE = "birth_date"
    ACCOUNT = "account"
    ID_NUMBER = "id_number"
    BOOKING = "booking"
    AMOUNT = "amount"
    WATCH_WORD = "watch_word"
    """One of the user's own details, from Settings."""
    CONTENT = "content"
    """What the text of a screenshot or a document is about, such as a conversation."""
    BARCODE = "barcode"
    FACE = "face"
    PLATE = "plate"
    SCREEN = "screen"
    DOCUMENT = "document"
    """Where a paper, a card or a chat is. What is written on it are its fields."""
    FIELD = "field"
    CONCEPT = "concept"


class Skipped(StrEnum):
    """A part of a file that was not examined."""

    METADATA = "metadata"
    PICTURE = "picture"
    TEXT = "text"
    """The text and the barcodes in the picture."""
    PARTS = "parts"
    """Some of the photos inside it, since there were too many. Each whole view was judged."""


ALL_SKIPPED = (Skipped.METADATA, Skipped.PICTURE, Skipped.TEXT)


class Caveat(StrEnum):
    """Why "Always remove location" can't be kept for a file."""

    LOCATION_STAYS = "location_stays"
    LOCATION_UNKNOWN = "location_unknown"


class Box(NamedTuple):
    """Part of the upright picture, in fractions of its width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    def common(self, other: Box) -> Box:
        """Its area is 0 if the two are apart."""
        return Box(
            *map(max, self[:2], other[:2], strict=True), *map(min, self[2:], other[2:], strict=True)
        )

    def joined(self, other: Box) -> Box:
        return Box(
            *map(min, self[:2], other[:2], strict=True), *map(max, self[2:], other[2:], strict=True)
        )

    def share_in(self, other: Box) -> float:
        """How much of this box lies within the other."""
        return self.common(other).area / self.area if self.area else 0

    def likeness(self, other: Box) -> float:
        """The area that both cover, as a share of the area that either does."""
        both = self.common(other).area
        return both / (self.area + other.area - both) if both else 0

    def grown(self, share: float) -> Box:
        """By a share of its size on each side, as far as the picture goes."""
        x, y = self.width * share, self.height * share
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y).common(WHOLE)

    def of(self, outer: Box) -> Box:
        """From fractions of `outer` to fractions of the picture."""
        left, right = (outer.left + x * outer.width for x in self[::2])
        top, bottom = (outer.top + y * outer.height for y in self[1::2])
        return Box(left, top, right, bottom).common(WHOLE)


WHOLE = Box(0, 0, 1, 1)


class Cover(NamedTuple):
    box: Box
    frame: int | None = None
    """The frame or page that it belongs to. With None, it belongs to all."""


@dataclass(frozen=True)
class Finding:
    """Something that a glance misses. Only its kind may be stored."""

    kind: FindingKind
    warn: bool
    detail: Message = field(default=NOTHING, repr=False)
    """A few words to follow the kind's name: "near Arezzo, Italy", "•••• 4242". It is masked."""
    box: Box | None = None
    frame: int = 0
    latitude: float | None = field(default=None, repr=False)
    longitude: float | None = field(default=None, repr=False)


def found_in(categories: Mapping[str, float]) -> set[str]:
    return {name for name, score in categories.items() if score >= THRESHOLD}


def named_in(categories: Mapping[str, float]) -> list[str]:
    """The one or two categories that a warning would name."""
    ranked = sorted(categories, key=categories.__getitem__, reverse=True)
    return [n for n, bar in zip(ranked, _NAMED_FROM, strict=False) if categories[n] >= bar]


@dataclass(frozen=True)
class Tag:
    name: str
    presence: float
    """How sure the tagger is that the picture shows this, from 0 to 1."""
    weight: float
    """The word's pull on the score in the tag model: above 0 towards private."""
    box: Box | None = None
    """Where a concrete tag is in the frame that gave the verdict. Only a thorough check looks."""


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
    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    error: Message | None = None
    frame: int = 0
    """The frame or page that scored highest, counted from 0."""
    part: Box | None = None
    """The photo inside that frame that gave the verdict. None if the whole frame gave it."""
    embedding: bytes = field(default=b"", repr=False)
    """The photo's unit SigLIP vector in float16, for corrections. It is left out of the JSON."""
    backing: dict[str, Tags] = field(default_factory=dict, repr=False)
    """A tag for each category that the verdict's own tags leave out. It is left out of the JSON."""
    is_read: bool = False
    """Whether it shows nothing but text that was understood. It is left out of the JSON."""
    is_thorough: bool = False
    """Whether faces, plates and documents were looked for. It is left out of the JSON."""
    covered: tuple[str, ...] = ()
    """Of a safe copy: the keys of `ANSWERS` that are wholly covered. It is left out of the JSON."""

    @classmethod
    def unchecked(cls, path: str, cause: Message) -> Report:
        return cls(path, Verdict.UNCHECKED, skipped=ALL_SKIPPED, error=cause)

    @property
    def warning_kinds(self) -> list[FindingKind]:
        return list(dict.fromkeys(finding.kind for finding in self.findings if finding.warn))

    @property
    def warns_of_findings_alone(self) -> bool:
        return self.warn and self.because in (Because.FINDING, Because.READING)

    @property
    def open_categories(self) -> dict[str, float]:
        """The categories that no cover has answered."""
        answered = {name for subject in self.covered for name in ANSWERS[subject]}
        return {name: score for name, score in self.categories.items() if name not in answered}

    @property
    def has_location(self) -> bool:
        return FindingKind.LOCATION in self.warning_kinds

    def as_json(self) -> dict[str, Any]:
        """What `privacy-guard check --json` prints."""
        fields = {k: v for k, v in asdict(self).items() if k not in _NOT_IN_JSON}
        return {
            **fields,
            "tags": {side: _without_none(tags) for side, tags in fields["tags"].items()},
            "findings": _without_none(fields["findings"]),
            "error_code": self.error and self.error.code,
        }


_NOT_IN_JSON = ("embedding", "backing", "is_read", "is_thorough", "covered")


def _without_none(items: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{key: value for key, value in each.items() if value is not None} for each in items]
