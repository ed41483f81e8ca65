"""What is left in a copy, from its own check, the search of its original, and its covers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from privacy_guard.checking.results import Checked, SafeCopy
from privacy_guard.report import (
    ALL_TEXT,
    ANSWERS,
    IDENTITY,
    TOLD,
    Box,
    Cover,
    Finding,
    FindingKind,
    Report,
    found_in,
)

_THINGS = (FindingKind.FACE, FindingKind.PLATE, FindingKind.SCREEN, FindingKind.FIELD)
_NO_VALUES = (*_THINGS, FindingKind.CONCEPT, FindingKind.DOCUMENT, FindingKind.CONTENT)
# No cover that the search proposes hides these. Only one that a person draws can.
_SCENES = {"body", "home", "embarrassing", "health", "beliefs"}
# Shares of a box's middle. The detector often takes a cover on a neck for a head, so what it finds
# in a copy is dismissed more readily than what it found in the original is called hidden.
_HIDDEN, _MERE_COVER = 0.7, 0.5
_MIDDLE = -0.15
_STEPS = [(step + 0.5) / 10 for step in range(10)]


def newly_seen(copy: SafeCopy, covers: Sequence[Cover]) -> list[Finding]:
    """The copy's findings, without the covers that were taken for things."""
    if not copy.keeps_frames:
        covers = [Cover(each.box) for each in covers]
    return [
        finding
        for finding in copy.report.findings
        if finding.kind not in _THINGS or _share_under(finding, covers) < _MERE_COVER
    ]


def remains_of(copy: SafeCopy, search: Checked, covers: Sequence[Cover]) -> Report:
    """A thing that either check saw counts, so one that is missed once is not called gone."""
    original = search.report
    # A copy shows no more than its original, so a new subject is a trick of the black boxes.
    subjects = {"", *map(_concept, original.findings)}
    left = [finding for finding in newly_seen(copy, covers) if _concept(finding) in subjects]
    if _are_values_gone(original, covers):
        left = [each for each in left if each.kind is not FindingKind.CONTENT]
    things = [finding for finding in original.findings if finding.kind in _THINGS]
    bare = [thing for thing in things if _share_under(thing, covers) < _HIDDEN]
    left += [thing for thing in bare if not any(_is_same(thing, other) for other in left)]

    shown = {_subject(each) for each in left if each.kind in _THINGS}
    covered = {_subject(thing) for thing in things} - shown
    if FindingKind.FACE in shown:
        covered.discard(IDENTITY)
    is_about_text = found_in(original.categories) & set(ANSWERS[ALL_TEXT])
    if is_about_text and _hidden_lines(search, covers) == {True}:
        covered.add(ALL_TEXT)
    # Covers distract the classifier: it forgets the bedroom around them, or sees skin beside them.
    is_read = copy.report.is_read and original.is_read
    report = replace(copy.report, categories=original.categories, is_read=is_read)
    if {cover.box for cover in covers} <= {each.box for each in original.findings}:
        left += [f for f in original.findings if _concept(f) == "nudity" and f not in left]
        if found_in(original.categories) & _SCENES:
            likeliest = max(report, original, key=lambda each: each.score or 0)
            report = replace(report, verdict=likeliest.verdict, score=likeliest.score)
    # With its names covered a conversation may no longer read as one, but it is still there.
    left = [each for each in left if each.detail.code not in TOLD]
    left += [each for each in original.findings if _is_still_told(each, bare)]
    return replace(
        report,
        findings=tuple(finding for finding in left if _concept(finding) not in covered),
        covered=tuple(subject for subject in ANSWERS if subject in covered),
    )


def _is_still_told(content: Finding, bare: Sequence[Finding]) -> bool:
    lines = [
        f.box for f in bare if (f.detail, f.frame) == (content.detail, content.frame) and f.box
    ]
    outline = content.box if content.kind is FindingKind.CONTENT else None
    return any(outline and line.share_in(outline) > _MERE_COVER for line in lines)


def _are_values_gone(original: Report, covers: Sequence[Cover]) -> bool:
    """The headings of a statement or a form still say what it was, but give nothing away."""
    contents = [each for each in original.findings if each.kind is FindingKind.CONTENT]
    values = [each for each in original.findings if each.box and each.kind not in _NO_VALUES]
    if any(each.detail.code in TOLD for each in contents) or (contents and not values):
        return False
    return all(_share_under(each, covers) >= _HIDDEN for each in values)


def leaves_text(copy: SafeCopy) -> bool:
    """Whether some text was covered while other text was not."""
    return copy.search is not None and _hidden_lines(copy.search, copy.covers) == {True, False}


def _hidden_lines(search: Checked, covers: Sequence[Cover]) -> set[bool]:
    return {share_under(*line, covers) >= _HIDDEN for line in search.lines}


def share_under(box: Box, frame: int | None, covers: Sequence[Cover]) -> float:
    """How much of the box's middle the covers of that frame hide together."""
    middle = box.grown(_MIDDLE)
    near = [c.box for c in covers if c.frame in (None, frame) and c.box.common(middle).area]
    points = [
        (middle.left + x * middle.width, middle.top + y * middle.height)
        for x, y in product(_STEPS, repeat=2)
    ]
    hidden = sum(
        any(b.left <= x <= b.right and b.top <= y <= b.bottom for b in near) for x, y in points
    )
    return hidden / len(points)


def _share_under(finding: Finding, covers: Sequence[Cover]) -> float:
    return share_under(finding.box, finding.frame, covers) if finding.box else 0


def _is_same(one: Finding, other: Finding) -> bool:
    is_like = (one.kind, one.frame) == (other.kind, other.frame)
    return bool(is_like and one.box and other.box and one.box.likeness(other.box) > 0.4)


def _concept(finding: Finding) -> str:
    return finding.detail.code if finding.kind is FindingKind.CONCEPT else ""


def _subject(finding: Finding) -> str:
    return finding.detail.code if finding.kind is FindingKind.FIELD else finding.kind
