"""Whether the text of a page is private, and of what kind, from its words, details and look."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.lexicon import FOLDER, folded, lexicon
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.tagger import DETAILS, Tagged
from privacy_guard.networks.onnx_engine import open_session
from privacy_guard.report import CONTENTS, TOLD

MEANING_FILE = FOLDER / "meaning.onnx"
# A capital starts a new word, since OCR often loses the space before it.
WORD = re.compile(r"[A-ZÀ-Þ]?[a-zß-ÿ]{2,}|[A-ZÀ-Þ]{2,}(?![a-z])")
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"\b\d\d?:\d\d",  # a time
        r"[$€£] ?\d*[1-9]|[1-9][\d.,]* ?(?:€|EUR|USD)",  # money, unless it is none
        r"\d[.,]\d\d\b",
        r"\d{1,4}[/.\-]\d\d?[/.\-]\d{2,4}",  # a date
        r"^\d{3} ?\d{3}$",
        r"^\d+$",
        r"\w@\w",
        r"^[a-z]",
        r"\?$",
        r"\.$",
        r":$",
    )
]
# A line is part of the content if its words pull this share of what the strongest line's do.
_TELLING = 0.3
_NOTE_LINES, NOTE_WORDS = 6, 7
_NAMED_FROM, _ANY_CONTENT = 0.5, "contacts"


class Meaning(NamedTuple):
    log_odds: float
    content: str
    lines: list[int]
    """Those that speak for it."""

    @property
    def is_private(self) -> bool:
        return self.log_odds > 0


class Evidence(NamedTuple):
    words: Floats
    facts: Floats
    uses: np.ndarray
    """(2, n): a line, and a word that stands in it."""


def known_share(text: str) -> float:
    """How many of its letters are in known words and names of the six languages."""
    letters, words = sum(map(str.isalpha, text)), lexicon()
    known = sum(len(word) for word in WORD.findall(text) if words.knows(folded(word)))
    return known / letters if letters else 1


def evidence(lines: Sequence[Line], tagged: Sequence[Tagged]) -> Evidence:
    known = lexicon()
    stems = [
        (index, row)
        for index, line in enumerate(lines)
        for word in WORD.findall(line.text)
        for row in known.stems(folded(word))
    ]
    # A word counts once, or a column of like entries would drown the rest.
    places, rows = np.array(stems or [(0, 0)]).T
    rows, words = np.unique(rows, return_inverse=True)
    shapes = [sum(bool(shape.search(line.text)) for line in lines) for shape in _SHAPES]
    details = [sum(t.chance**4 for t in tagged if t.detail is each) for each in DETAILS[1:]]
    counts = np.array(shapes + details)
    facts = np.r_[np.sqrt(counts / max(len(lines), 8)), np.log1p(counts) / 4]
    return Evidence(known.vectors(rows), facts.astype(np.float32), np.stack([places, words]))


def meaning_of(lines: Sequence[Line], tagged: Sequence[Tagged], look: Floats) -> Meaning:
    """`look` is the picture's unit SigLIP vector."""
    seen = evidence(lines, tagged)
    inputs = {"words": seen.words, "facts": seen.facts, "look": look.astype(np.float32)}
    (as_page, as_note), contents, pulls = _network().run(None, inputs)
    is_note = len(lines) <= _NOTE_LINES and len(seen.words) >= NOTE_WORDS
    log_odds = float(max(as_page, as_note) if is_note else as_page)
    by_line = np.bincount(seen.uses[0], pulls[seen.uses[1]], len(lines))
    telling = np.flatnonzero(by_line >= min(_TELLING * by_line.max(), by_line.max())).tolist()
    content = list(CONTENTS)[contents.argmax()] if contents.max() >= _NAMED_FROM else _ANY_CONTENT
    if content in TOLD:  # Any sentence may be part of it, though not a button or a tab.
        telling += [index for index, line in enumerate(lines) if " " in line.text.strip()]
    return Meaning(log_odds, content, telling + [each.line for each in tagged if each.chance > 0.5])


@cache
def _network() -> InferenceSession:
    return open_session(MEANING_FILE, threads=1)
