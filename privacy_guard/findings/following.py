"""Follow a finding through an animation, into the frames where the search overlooked it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.media.medium import View
from privacy_guard.report import Box, Finding

_SIDE = 480
# A correlation, so that a thing which fades in or out still matches.
_ALIKE = 0.7
# How far a thing may move from one frame to the next, as a share of its size.
_REACH = 0.5
_KNOWN = 0.8


def followed(findings: Sequence[Finding], views: Sequence[View]) -> list[Finding]:
    """The findings, and their likes in the frames before and after."""
    frames = [np.asarray(view.sharp(_SIDE).convert("L")) for view in views]
    found = [[each for each in findings if each.frame == view.index] for view in views]
    steps = [(at, at + 1) for at in range(len(views) - 1)]
    for last, following in (*steps, *((b, a) for a, b in reversed(steps))):
        for finding in found[last]:
            box = finding.box and _moved(finding.box, frames[last], frames[following])
            same = [each.box for each in found[following] if each.kind is finding.kind]
            if box and not any(other and box.share_in(other) > _KNOWN for other in same):
                found[following].append(replace(finding, box=box, frame=views[following].index))
    return [finding for in_view in found for finding in in_view]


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
