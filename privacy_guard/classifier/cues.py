"""What kind of scene a picture is, by SigLIP's scores for a few phrases.

Centroids know only the training photos. Phrases also fit the kinds of photo that those lack.
"""

import csv
from dataclasses import dataclass

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.classifier.presence import word_logits
from privacy_guard.classifier.vocabulary import stored_embeddings

CUES_FILE = paths.bundled("resources") / "cues.csv"

_TEMPERATURE = 2.0
# The private topics' sum is the one cue that carries over to a kind of photo that training never
# saw. Counting it double lets the regression lean on it at less cost.
_PRIVATE_EMPHASIS = 2.0


@dataclass(frozen=True)
class Cues:
    phrases: Floats
    """(phrases, 768), of unit length."""
    topics: Floats
    """(phrases, cues): how much each phrase counts towards each cue."""

    def encode(self, embeddings: Floats) -> Floats:
        """The square root of each topic's share of a softmax over the phrases: (images, cues)."""
        logits = word_logits(self.phrases, unit_rows(embeddings).T).T / _TEMPERATURE
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        cues: Floats = np.sqrt(odds / odds.sum(axis=1, keepdims=True) @ self.topics)
        return cues


def read_cues() -> list[dict[str, str]]:
    with CUES_FILE.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def load_cues() -> Cues:
    """One cue for each topic, and one for all private topics together."""
    rows = read_cues()
    names = np.array([row["topic"] for row in rows])
    private = _PRIVATE_EMPHASIS * np.array([row["side"] == "private" for row in rows])
    topics = np.column_stack([names[:, None] == np.unique(names), private])
    return Cues(stored_embeddings(CUES_FILE, [row["phrase"] for row in rows]), topics)
