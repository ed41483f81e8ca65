"""The editor's boxes: what is proposed, and how they are moved, removed and brought back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.results import Checked
from privacy_guard.report import Box, Cover, FindingKind
from privacy_guard.sharing.covers import Scope, is_due

SMALLEST = 0.002
# A proposed box is dropped if this much of it lies inside another.
_SAME_FROM = 0.8


class Origin(Enum):
    FINDING = auto()
    FACE = auto()
    TEXT = auto()
    DRAWN = auto()


@dataclass(frozen=True)
class Area:
    box: Box
    origin: Origin
    covered: bool = True
    name: str = ""
    frame: int | None = None
    """As in `Cover`. A drawn box is on every page, since the editor shows only one of them."""


def _clamped(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def spanning(x1: float, y1: float, x2: float, y2: float) -> Box:
    """The box between any two corners. It is inside the picture, and never empty."""
    left, top = (_clamped(min(pair), 0, 1 - SMALLEST) for pair in ((x1, x2), (y1, y2)))
    right = _clamped(max(x1, x2), left + SMALLEST, 1)
    return Box(left, top, right, _clamped(max(y1, y2), top + SMALLEST, 1))


def moved(box: Box, dx: float, dy: float) -> Box:
    """It stops at the picture's edge, and keeps its size."""
    dx, dy = _clamped(dx, -box.left, 1 - box.right), _clamped(dy, -box.top, 1 - box.bottom)
    return spanning(box.left + dx, box.top + dy, box.right + dx, box.bottom + dy)


def _lies_in(box: Box, other: Box, wholly: bool) -> bool:
    return box.common(other) == box if wholly else box.share_in(other) >= _SAME_FROM


def _stays(box: Box, later: Box) -> bool:
    return box.likeness(later) > 0.5


def proposed(checked: Checked) -> list[Area]:
    """What `--redact` would cover starts covered. Screens and other text are only outlined."""
    report, areas = checked.report, []
    for finding in report.findings:
        is_covered = is_due(finding, Scope.EVERYTHING, report)
        if finding.box and (is_covered or finding.kind is FindingKind.SCREEN):
            is_face = finding.kind is FindingKind.FACE
            origin = Origin.FACE if is_face else Origin.FINDING
            name = "" if is_face else wording.finding_text(finding)
            areas.append(Area(finding.box, origin, is_covered, name, finding.frame))
    areas.sort(key=lambda area: area.origin.value)
    # Only one moment of an animation is shown, so a click on its text goes for all of them.
    lines = [
        line for line in checked.lines if line.frame == report.frame or not checked.is_animation
    ]
    return areas + [
        Area(box, Origin.TEXT, covered=False, frame=None if checked.is_animation else frame)
        for box, frame in lines
    ]


def covers_of(areas: Iterable[Area]) -> tuple[Cover, ...]:
    return tuple(Cover(area.box, area.frame) for area in areas if area.covered)


class Areas(QObject):
    """`all` has those on the frame that is shown. `current` is a place in it, or -1."""

    changed = Signal()

    def __init__(self, areas: Sequence[Area], frame: int) -> None:
        super().__init__()
        self._frame = frame
        self.on_other_pages: list[Area] = []
        self.all = tuple(self._here(areas))
        self.current = -1
        self._known = list(self.all)
        self._earlier: list[tuple[Area, ...]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def in_all_frames(self, is_animation: bool) -> list[Area]:
        """What was uncovered in this moment of an animation is uncovered in the others too."""
        bared = [area for area in self.all if is_animation and not area.covered]
        return [
            *self.all,
            *(
                other
                for other in self.on_other_pages
                if not any(a.origin is other.origin and _stays(a.box, other.box) for a in bared)
            ),
        ]

    def offer(self, areas: Iterable[Area]) -> None:
        """Add late proposals, without bringing back one that was moved or removed meanwhile."""
        new: tuple[Area, ...] = ()
        for area in self._here(areas):
            # A cover is added even where an outline is there already.
            rivals = [known for known in self._known if known.covered or not area.covered]
            # A cover that still stands spares only one that it hides wholly.
            standing = {*self.all, *new} if area.covered else set()
            if not any(_lies_in(area.box, each.box, each in standing) for each in rivals):
                new += (area,)
                if area.origin is not Origin.TEXT:
                    self._known.append(area)
        self._earlier = [state + new for state in self._earlier]
        self._show(self.all + new, self.current)

    def select(self, place: int) -> None:
        if place != self.current:
            self._show(self.all, place)

    def remember(self) -> None:
        """Call before a drag, so that it is undone as one step."""
        self._earlier.append(self.all)

    def undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop(), -1)

    def add(self, box: Box) -> None:
        self.remember()
        self._show((*self.all, Area(box, Origin.DRAWN)), len(self.all))

    def reshape(self, box: Box) -> None:
        areas = list(self.all)
        areas[self.current] = replace(areas[self.current], box=box)
        self._show(areas, self.current)

    def cover(self, places: Iterable[int], covered: bool) -> None:
        self.remember()
        areas = list(self.all)
        for place in places:
            areas[place] = replace(areas[place], covered=covered)
        self._show(areas, self.current)

    def remove(self) -> None:
        """A proposal stays as an outline, so that one click brings it back."""
        if self.current < 0:
            return
        if self.all[self.current].origin is Origin.DRAWN:
            self.remember()
            self._show(self.all[: self.current] + self.all[self.current + 1 :], -1)
        else:
            self.cover([self.current], False)

    def _here(self, areas: Iterable[Area]) -> list[Area]:
        """The covers of other pages are not shown, but stay in the copy."""
        here = []
        for area in areas:
            if area.frame in (None, self._frame):
                here.append(area)
            elif area.covered and not any(
                other.frame == area.frame and _lies_in(area.box, other.box, wholly=True)
                for other in self.on_other_pages
            ):
                self.on_other_pages.append(area)
        return here

    def _show(self, areas: Sequence[Area], current: int) -> None:
        self.all, self.current = tuple(areas), current
        self.changed.emit()
