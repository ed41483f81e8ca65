"""A page as the tagger sees it: its words in one row, and which lines stand beside which."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.layout import NONE, Layout
from privacy_guard.findings.text.lexicon import TOKEN, UNKNOWN, Trait, folded, lexicon

BUCKETS = 8192
CUES = 8
"""How many hashed cues describe the spelling of a word."""
_WRAP, _END = "\v", "\n"


class Token(NamedTuple):
    line: int
    start: int
    end: int
    """Equal to `start` for the mark after a line."""


class Encoded(NamedTuple):
    """The fields are the tagger's inputs."""

    cues: np.ndarray
    rows: np.ndarray
    """Of each word in the lexicon."""
    lines: np.ndarray
    """Of each word."""
    ends: np.ndarray
    """The first word and the closing mark of each line."""
    neighbours: np.ndarray
    """Counted from 1, with 0 for none."""

    def inputs(self) -> dict[str, np.ndarray]:
        given = self._asdict()
        return {"known": knowledge(given.pop("rows")), **given}


def knowledge(rows: np.ndarray) -> Floats:
    """The meaning, the traits and the frequency of each word."""
    words = lexicon()
    traits = [words.traits[rows] & trait > 0 for trait in Trait]
    facts = np.column_stack([*traits, words.frequencies[rows] / 4, rows == UNKNOWN])
    return np.hstack([words.vectors(rows), facts], dtype=np.float32)


def encode(layout: Layout) -> tuple[list[Token], Encoded]:
    tokens: list[Token] = []
    described: list[tuple[int, ...]] = []
    ends = np.zeros((len(layout.lines), 2), np.int64)
    for block in layout.blocks():
        for index in block:
            text, first = layout.lines[index].text, len(tokens)
            for found in TOKEN.finditer(text):
                start, end = found.span()
                tokens.append(Token(index, start, end))
                described.append(_describe(found[0], not text[start - 1 : start].strip()))
            ends[index] = first, len(tokens)
            tokens.append(Token(index, len(text), len(text)))
            described.append(_describe(_END if index == block[-1] else _WRAP, False))
    table = np.array(described, np.int64)
    lines = np.array([token.line for token in tokens], np.int64)
    neighbours = np.array(layout.neighbours, np.int64) - NONE
    return tokens, Encoded(table[:, 1:], table[:, 0], lines, ends, neighbours)


@lru_cache(maxsize=20_000)
def _describe(word: str, is_spaced: bool) -> tuple[int, ...]:
    plain = folded(word)
    shape = "".join("9" if c.isdigit() else "A" if c.isupper() else "a" for c in word)
    shape = shape if word.isalnum() else word
    outline = re.sub(r"(.)\1+", r"\1", shape)
    size = min(len(word), 16 + len(word) // 8)
    spelled = re.sub(r"(?<=..)\d", "9", plain)
    cues = (
        f"{outline[:4]} {is_spaced}",
        f"{''.join(sorted(set(shape)))} {size}",
        f"{outline[:6]} {len(outline) > 6}",
        spelled[:2],
        spelled[:4],
        spelled[-2:],
        spelled[-4:],
        spelled if len(word) < 4 else spelled[-3:],
    )
    hashes = (crc32(f"{n}{cue}".encode(errors="replace")) % BUCKETS for n, cue in enumerate(cues))
    return lexicon().rows.get(plain, UNKNOWN), *hashes
