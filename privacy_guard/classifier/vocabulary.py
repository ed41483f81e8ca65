"""The words that can be tags, with their SigLIP 2 text embeddings."""

import csv
import hashlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.errors import GuardError

EMBEDDING_LAYER = "siglip2.pooled"
"""The image layer that shares a space with the words."""

WORDS_FILE = paths.bundled("resources") / "vocabulary.csv"
EMBEDDINGS_FILE = paths.bundled("resources") / "vocabulary.npz"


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
            )
            for row in csv.DictReader(file)
        )


def fingerprint(words: tuple[Word, ...]) -> str:
    return hashlib.sha256("\n".join(word.phrase for word in words).encode()).hexdigest()


@cache
def load_vocabulary() -> Vocabulary:
    words = read_words()
    with np.load(EMBEDDINGS_FILE) as stored:
        if stored["fingerprint"] != fingerprint(words):
            raise GuardError(
                "The vocabulary has changed since its embeddings were made.",
                "Run “python run.py rebuild”.",
            )
        return Vocabulary(words, unit_rows(stored["embeddings"].astype(np.float32)))
