"""The words that can be tags, with their SigLIP 2 text embeddings."""

import csv
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.errors import GuardError

EMBEDDING_LAYER = "siglip2.pooled"
"""The image layer that shares a space with the words."""

WORDS_FILE = paths.bundled("resources") / "vocabulary.csv"


@dataclass(frozen=True)
class Word:
    name: str
    concrete: bool
    category: str
    broad: bool
    """True of nearly every photo in its category, as "child" is of `children`."""
    group: str
    """Near-synonyms share a group, which is named after the first of them."""
    phrase: str
    """What the text tower reads. It picks the sense of a word that has several."""
    thing: str = ""
    """For a thing that is rated as abstract: a concrete word for it, or "-" if there is none."""

    @property
    def tag(self) -> str:
        """What it is shown as. Empty if it is never shown."""
        return "" if self.thing == "-" else self.thing or self.name

    @property
    def tag_is_concrete(self) -> bool:
        return self.concrete or bool(self.thing)


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[Word, ...]
    embeddings: Floats
    """(words, 768), of unit length."""


def read_words() -> tuple[Word, ...]:
    with WORDS_FILE.open(encoding="utf-8", newline="") as file:
        return tuple(
            Word(
                name=row["word"],
                concrete=row["kind"] == "concrete",
                category=row["category"],
                broad=row["broad"] == "yes",
                group=row["synonym_of"] or row["word"],
                phrase=row["phrase"] or row["word"],
                thing=row["thing"],
            )
            for row in csv.DictReader(file)
        )


def fingerprint(phrases: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(phrases).encode()).hexdigest()


def stored_embeddings(table: Path, phrases: Sequence[str]) -> Floats:
    """They lie beside the table that lists the phrases."""
    with np.load(table.with_suffix(".npz")) as stored:
        if stored["fingerprint"] != fingerprint(phrases):
            raise GuardError("vocabulary_changed", name=table.name)
        return unit_rows(stored["embeddings"].astype(np.float32))


@cache
def load_vocabulary() -> Vocabulary:
    words = read_words()
    return Vocabulary(words, stored_embeddings(WORDS_FILE, [word.phrase for word in words]))
