"""What is known of the words of six languages: their meaning, and which are names or towns."""

import re
import unicodedata
from enum import IntFlag, auto
from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats

FOLDER = paths.bundled("resources") / "text"
LEXICON_FILE = FOLDER / "lexicon.npz"
TOKEN = re.compile(r"[^\W_]+|\S")
UNKNOWN = 0
"""The row of any word that is not listed."""
_SHORTEST_STEM = 4


class Trait(IntFlag):
    FIRST_NAME = auto()
    LAST_NAME = auto()
    TOWN = auto()


def folded(word: str) -> str:
    """Without case and accents, which OCR often gets wrong."""
    parts = unicodedata.normalize("NFKD", word.casefold())
    return "".join(each for each in parts if not unicodedata.combining(each))


class Lexicon:
    """The commonest words come first, and only they have a vector."""

    def __init__(self) -> None:
        with np.load(LEXICON_FILE) as stored:
            words = stored["words"].tobytes().decode().split("\n")
            self._vectors = stored["vectors"]
            self.traits: np.ndarray = stored["traits"]
            self.frequencies: Floats = stored["frequencies"].astype(np.float32) / 10
            """On the Zipf scale: 7 for "the", 3 for one word in a million."""
        self.rows = {word: row for row, word in enumerate(words)}

    def vectors(self, rows: np.ndarray) -> Floats:
        vectors: Floats = self._vectors[np.where(rows < len(self._vectors), rows, UNKNOWN)] / 64
        return vectors.astype(np.float32)

    def stems(self, word: str) -> list[int]:
        """Its own row, or else those of its longest known start and end.

        That finds the meaning of compounds, of inflections, and of words that OCR ran together.
        """
        if row := self._with_vector(word):
            return [row]
        lengths = range(min(len(word) - 1, 20), _SHORTEST_STEM - 1, -1)
        starts = (self._with_vector(word[:length]) for length in lengths)
        ends = (self._with_vector(word[-length:]) for length in lengths)
        return [row for side in (starts, ends) if (row := next(filter(None, side), UNKNOWN))]

    def knows(self, word: str) -> bool:
        """A listed word, or two common ones joined as in German and Dutch."""
        cuts = range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1)
        return word in self.rows or any(
            self._with_vector(word[cut:])
            and (self._with_vector(word[:cut]) or self._with_vector(word[:cut].rstrip("sn")))
            for cut in cuts
        )

    def _with_vector(self, word: str) -> int:
        row = self.rows.get(word, UNKNOWN)
        return row if row < len(self._vectors) else UNKNOWN


@cache
def lexicon() -> Lexicon:
    return Lexicon()
