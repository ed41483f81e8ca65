"""Trace a finding through a screen recording, into each frame that shows even a sliver of it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.scrolling import STILL, Shift, Trace, changes, scroll
from privacy_guard.report import WHOLE, Box, Finding

# In a page that scrolls, the shift explains all but this share of what changed.
_UNEXPLAINED = 0.5
_NEARLY_ALL = 0.9


class Step(NamedTuple):
    """From one frame to the next."""

    shift: Shift = STILL
    pane: Box = WHOLE
    """The part that scrolled."""

    def backwards(self) -> Step:
        return Step((-self.shift[0], -self.shift[1]), self.pane)


class _Track(NamedTuple):
    finding: Finding
    trace: Trace
    shown: float


def steps_between(frames: Sequence[Pixels]) -> list[Step]:
    """`frames` are softened, here and below."""
    return [_step(before, after) for before, after in itertools.pairwise(frames)]


def traced(
    found: Sequence[Sequence[Finding]], frames: Sequence[Pixels], steps: Sequence[Step]
) -> list[list[Finding]]:
    """For each frame, its findings and then those of others. The latter keep their `frame`."""
    onward = _along(found, frames, steps)
    back = list(_along(found[::-1], frames[::-1], [step.backwards() for step in steps[::-1]]))
    result = [list(in_frame) for in_frame in found]
    for in_frame, earlier, later in zip(result, onward, back[::-1], strict=True):
        for each in sorted([*earlier, *later], key=lambda each: -(each.box or WHOLE).area):
            if not _is_within(each, in_frame):
                in_frame.append(each)
    return result


def area_of(box: Box, frame: Pixels) -> tuple[slice, slice]:
    height, width = frame.shape
    left, top, right, bottom = (round(edge) for edge in np.multiply(box, (width, height) * 2))
    return slice(top, bottom), slice(left, right)


def _step(before: Pixels, after: Pixels) -> Step:
    if before.shape != after.shape or (shift := scroll(before, after)) == STILL:
        return Step()
    changed = changes(before, after)
    if (changed & changes(before, after, shift)).sum() > _UNEXPLAINED * changed.sum():
        return Step()
    rows = np.flatnonzero(changed.any(axis=1))
    return Step(shift, Box(0, rows[0] / len(after), 1, (rows[-1] + 1) / len(after)))


def _along(
    found: Sequence[Sequence[Finding]], frames: Sequence[Pixels], steps: Sequence[Step]
) -> Iterator[list[Finding]]:
    """For each frame, what it shows of the findings of the frames before it."""
    tracks: list[_Track] = []
    for in_frame, frame, step in zip(found, frames, [Step(), *steps], strict=True):
        moves = [(old, new) for old in tracks if (new := _next(old, frame, step.shift))]
        tracks, shown = [new for _, new in moves], []
        for old, new in moves:
            # The last row or two of a line that leaves are too few to be recognised.
            box = _box(new.trace, frame).common(WHOLE if new.shown else step.pane)
            if box.area and (new.shown or old.shown):
                shown.append(replace(new.finding, box=box))
        yield shown
        for finding in in_frame:
            is_new = finding.box is not None and not _is_within(finding, shown)
            if is_new and (trace := Trace.of(frame, area_of(finding.box or WHOLE, frame))):
                tracks.append(_Track(finding, trace, 1))


def _next(track: _Track, frame: Pixels, shift: Shift) -> _Track | None:
    """One that scrolls out of sight goes on with the page, since it may come back."""
    finding, trace, shown = track
    here = trace.shown(frame)
    if shift == STILL:
        remains = here >= _NEARLY_ALL * shown or trace.shows_a_stretch(frame)
        return track if remains else None
    moved = trace.carried(frame, shift)
    there = moved.shown(frame) or float(moved.shows_a_stretch(frame))
    if here > max(there, _NEARLY_ALL):
        return track
    return _Track(finding, moved if there else trace.moved(shift), there)


def _box(trace: Trace, frame: Pixels) -> Box:
    (rows, columns), (height, width) = trace.look.shape, frame.shape
    left, top = trace.left / width, trace.top / height
    return Box(left, top, left + columns / width, top + rows / height)


def _is_within(finding: Finding, others: Sequence[Finding]) -> bool:
    boxes = [each.box for each in others if each.box and each.kind is finding.kind]
    return any(finding.box and finding.box.share_in(box) > _NEARLY_ALL for box in boxes)
