"""Follow a finding through an animation, into the frames where the search overlooked it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.scrolling import STILL, softened
from privacy_guard.findings.tracing import Step, area_of, steps_between, traced
from privacy_guard.media.medium import View
from privacy_guard.report import Box, Finding

_SIDE = 480
# A correlation, so that a thing which fades in or out still matches.
_ALIKE = 0.7
# How far a thing may move from one frame to the next, as a share of its size.
_REACH = 0.5
_KNOWN = 0.8
# Small print needs a sharper picture.
_SCROLL_SIDE = 720


def followed(findings: Sequence[Finding], views: Sequence[View]) -> list[Finding]:
    """The findings, and their likes in the frames before and after."""
    found = [[each for each in findings if each.frame == view.index] for view in views]
    if any(each.box for each in findings):
        sharp = [softened(_grey(view, _SCROLL_SIDE)) for view in views]
        steps = steps_between(sharp)
        _follow_movement(found, [_grey(view, _SIDE) for view in views], steps)
        found = traced(found, sharp, steps)
    in_views = zip(views, found, strict=True)
    return [replace(each, frame=view.index) for view, in_view in in_views for each in in_view]


def _follow_movement(
    found: Sequence[list[Finding]], frames: Sequence[Pixels], steps: Sequence[Step]
) -> None:
    """Not while a page scrolls: a box that laps over a toolbar would stay behind on that."""
    pairs = [(at, at + 1) for at, step in enumerate(steps) if step.shift == STILL]
    for last, following in (*pairs, *((b, a) for a, b in reversed(pairs))):
        for finding in found[last]:
            box = finding.box and _moved(finding.box, frames[last], frames[following])
            same = [each.box for each in found[following] if each.kind is finding.kind]
            if box and not any(other and box.share_in(other) > _KNOWN for other in same):
                found[following].append(replace(finding, box=box))


def _grey(view: View, side: int) -> Pixels:
    return np.asarray(view.sharp(side).convert("L"))


def _moved(box: Box, before: Pixels, after: Pixels) -> Box | None:
    rows, columns = area_of(box, before)
    near_rows, near_columns = area_of(box.grown(_REACH), before)
    thing = before[rows, columns]
    if before.shape != after.shape or not thing.size or not thing.std():
        return None
    likeness = cv2.matchTemplate(after[near_rows, near_columns], thing, cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(likeness)
    right = (near_columns.start + x - columns.start) / before.shape[1]
    down = (near_rows.start + y - rows.start) / before.shape[0]
    moved = Box(box.left + right, box.top + down, box.right + right, box.bottom + down)
    return moved.grown(0) if best >= _ALIKE else None
