"""The rules for text, applied to what is written in a file's metadata."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from privacy_guard.findings.text.matching import matches
from privacy_guard.findings.text.passage import Passage
from privacy_guard.media.remarks import Field, Remark, Remarks
from privacy_guard.messages import Message
from privacy_guard.report import Finding, FindingKind

_WARNING_KINDS = (FindingKind.SECRET, FindingKind.WATCH_WORD)
_SECONDS = 2.0
_MOST_OF_A_KIND = 8
# The rules are made for lines. A longer one is cut at spaces, into pieces that overlap.
_PIECE, _OVERLAP = 500, 150
_SECRET_WORD = re.compile(r"key|pass|pwd|token|secret|\bpin\b|bearer|\bsk-|://\S{1,99}@", re.I)
_WORD_GAP = re.compile(r"[_\-.]|(?<=[a-z])(?=[A-Z])")


def find_in_metadata(remarks: Remarks, watched: Sequence[str]) -> list[Finding]:
    """Keys, passwords and the user's own details warn. None has a box: a copy drops metadata."""
    pieces = dict.fromkeys(piece for remark in remarks.items for piece in _pieces(remark))
    deadline, is_whole = time.process_time() + _SECONDS, remarks.is_whole
    found: dict[Finding, None] = {}
    for piece in sorted(pieces, key=_turn):
        if time.process_time() > deadline:
            is_whole = False
            break
        found |= dict.fromkeys(_findings(piece, watched))
    counts: Counter[FindingKind] = Counter()
    kept = []
    for finding in found:
        counts[finding.kind] += 1
        kept += [finding] * (counts[finding.kind] <= _MOST_OF_A_KIND)
    unread = Finding(FindingKind.HIDDEN_CONTENT, warn=False, detail=Message("unread_metadata"))
    return kept if is_whole else [*kept, unread]


def _pieces(remark: Remark) -> Iterator[Remark]:
    """Each line, with the line above it as its label."""
    label = _WORD_GAP.sub(" ", remark.label)
    for line in filter(None, map(str.strip, remark.text.splitlines())):
        # A program's bare numbers are its settings, though some would pass for a phone's.
        if remark.where is not Field.OTHER or re.search(r"[^\W\d]", line) or _names_secret(label):
            yield from (replace(remark, text=text, label=label) for text in _cut(line))
        label = line if line.endswith(":") and len(line) < 40 else ""


def _cut(line: str) -> Iterator[str]:
    start = 0
    while len(line) - start > _PIECE:
        end = _space_before(line, start + _PIECE)
        yield line[start:end]
        start = _space_before(line, end - _OVERLAP)
    yield line[start:]


def _space_before(line: str, place: int) -> int:
    space = line.rfind(" ", place - _OVERLAP // 2, place)
    return place if space < 0 else space


def _names_secret(text: str) -> bool:
    return bool(_SECRET_WORD.search(text))


def _turn(piece: Remark) -> tuple[bool, bool]:
    """If time runs out, it should be on what is least likely to warn."""
    return not _names_secret(f"{piece.label} {piece.text}"), piece.where is Field.OTHER


def _findings(piece: Remark, watched: Sequence[str]) -> Iterator[Finding]:
    found = matches(Passage(piece.text, (piece.label,) if piece.label else ()), watched)
    if _names_secret(piece.label):  # A field's name is surer than a label that stands nearby.
        assigned = matches(Passage(f"{piece.label.rstrip(':')}: {piece.text}"), ())
        found += [match for match in assigned if match.kind is FindingKind.SECRET]
    place = Message(piece.where.value)
    for match in found:
        # The author's name is noted with the camera.
        if not (match.kind is FindingKind.NAME and piece.where in (Field.AUTHOR, Field.PEOPLE)):
            told = Message("found_in", what=match.detail, place=place) if match.detail else place
            yield Finding(match.kind, match.warn and match.kind in _WARNING_KINDS, told)
    if piece.kind is FindingKind.NAME or (piece.kind and piece.kind not in {m.kind for m in found}):
        yield Finding(piece.kind, warn=False, detail=place)
