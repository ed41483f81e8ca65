"""Follow a finding through an animation, into the frames where the search overlooked it."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.scrolling import STILL, Shift, Trace, scroll, softened
from privacy_guard.media.medium import View
from privacy_guard.report import Box, Finding

_SIDE = 480
# A correlation, so that a thing which fades in or out still matches.
_ALIKE = 0.7
# How far a thing may move from one frame to the next, as a share of its size.
_REACH = 0.5
_KNOWN = 0.8
# Small print needs a sharper picture, and a cover that leaves none of it.
_SCROLL_SIDE, _COVERED = 720, 0.9


def followed(findings: Sequence[Finding], views: Sequence[View]) -> list[Finding]:
    """The findings, and their likes in the frames before and after."""
    found = [[each for each in findings if each.frame == view.index] for view in views]
    _follow_scrolling(found, views)
    frames = [np.asarray(view.sharp(_SIDE).convert("L")) for view in views]
    steps = [(at, at + 1) for at in range(len(views) - 1)]
    for last, following in (*steps, *((b, a) for a, b in reversed(steps))):
        for finding in found[last]:
            box = finding.box and _moved(finding.box, frames[last], frames[following])
            same = [each.box for each in found[following] if each.kind is finding.kind]
            if box and not any(other and box.share_in(other) > _KNOWN for other in same):
                found[following].append(replace(finding, box=box, frame=views[following].index))
    return [finding for in_view in found for finding in in_view]


def _follow_scrolling(found: Sequence[list[Finding]], views: Sequence[View]) -> None:
    """Adds what stays or scrolls to each frame that shows any of it, however thin the sliver."""
    if not any(each.box for in_view in found for each in in_view):
        return
    frames = [softened(np.asarray(view.sharp(_SCROLL_SIDE).convert("L"))) for view in views]
    if len({frame.shape for frame in frames}) > 1:
        return
    shifts = [scroll(before, after) for before, after in itertools.pairwise(frames)]
    forwards = list(zip(range(len(views)), [STILL, *shifts], strict=True))
    backwards = [(at, (-right, -down)) for at, (right, down) in enumerate([*shifts, STILL])][::-1]
    originals = [list(in_view) for in_view in found]
    for steps in (forwards, backwards):
        traced: list[tuple[Finding, Trace]] = []
        for at, shift in steps:
            frame = frames[at]
            traced = [(each, _next(trace, frame, shift)) for each, trace in traced]
            shown = [
                replace(each, box=_box(trace, frame), frame=views[at].index)
                for each, trace in traced
                if trace.shown(frame)
            ]
            for finding in originals[at]:
                is_new = finding.box and not _is_within(finding, shown)
                if (
                    is_new
                    and finding.box
                    and (trace := Trace.of(frame, _slices(finding.box, frame)))
                ):
                    traced.append((finding, trace))
            for finding in shown:
                if not _is_within(finding, found[at]):
                    found[at].append(finding)


def _next(trace: Trace, frame: Pixels, shift: Shift) -> Trace:
    """One that is out of sight goes on with the page, since it may come back."""
    if shift == STILL:
        return trace
    moved = trace.carried(frame, shift)
    if trace.shown(frame) > max(moved.shown(frame), _KNOWN):
        return trace
    return moved if moved.shown(frame) else trace.moved(shift)


def _box(trace: Trace, frame: Pixels) -> Box:
    (rows, columns), (height, width) = trace.look.shape, frame.shape
    left, top = trace.left / width, trace.top / height
    return Box(left, top, left + columns / width, top + rows / height).grown(0)


def _is_within(finding: Finding, others: Sequence[Finding]) -> bool:
    boxes = [each.box for each in others if each.box and each.kind is finding.kind]
    return any(finding.box and finding.box.share_in(box) > _COVERED for box in boxes)


def _moved(box: Box, before: Pixels, after: Pixels) -> Box | None:
    rows, columns = _slices(box, before)
    near_rows, near_columns = _slices(box.grown(_REACH), before)
    thing = before[rows, columns]
    if before.shape != after.shape or not thing.size or not thing.std():
        return None
    likeness = cv2.matchTemplate(after[near_rows, near_columns], thing, cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(likeness)
    right = (near_columns.start + x - columns.start) / before.shape[1]
    down = (near_rows.start + y - rows.start) / before.shape[0]
    moved = Box(box.left + right, box.top + down, box.right + right, box.bottom + down)
    return moved.grown(0) if best >= _ALIKE else None


def _slices(box: Box, frame: Pixels) -> tuple[slice, slice]:
    height, width = frame.shape
    left, top, right, bottom = (round(edge) for edge in np.multiply(box, (width, height) * 2))
    return slice(top, bottom), slice(left, right)
