"""What the classifier's training data lacks, told from SigLIP's scores for a few phrases."""

import csv
from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.messages import Message
from privacy_guard.report import PAPERS, Finding, FindingKind

PHRASES_FILE = paths.bundled("resources") / "concepts.csv"
EMBEDDINGS_FILE = PHRASES_FILE.with_suffix(".npz")

# The least cosine of a concept's best phrase, and its least lead over the lookalikes.
_CONCEPTS = {
    "nudity": (0.115, 0.025),
    "bank_card": (0.13, 0.015),
    "prescription": (0.13, 0.012),
    "chat": (0.135, 0.01),
    "ticket": (0.13, 0.008),
}
_LOOKALIKES = ("page", "sign", "crowd", "other")
# Below this, no phrase fits and the best one is chance.
_RECOGNISED = 0.1
_CROWD = 0.085


class Concepts:
    """The best cosine in each group of phrases, for one picture."""

    def __init__(self, embedding: Floats) -> None:
        groups, phrases = _phrases()
        self.embedding = unit_rows(embedding[None])[0]
        cosines = phrases @ self.embedding
        self.best = {str(group): float(cosines[groups == group].max()) for group in set(groups)}

    @property
    def found(self) -> list[str]:
        rival = max(self.best[group] for group in _LOOKALIKES)
        bars = {group: max(floor, rival + lead) for group, (floor, lead) in _CONCEPTS.items()}
        return [group for group, bar in bars.items() if self.best[group] > bar]

    def findings(self, frame: int) -> list[Finding]:
        return [Finding(FindingKind.CONCEPT, True, Message(g), frame=frame) for g in self.found]

    @property
    def is_page(self) -> bool:
        """A screen or a paper, as opposed to a scene."""
        return self._leads("page", *PAPERS)

    @property
    def is_sign(self) -> bool:
        return self._leads("sign")

    @property
    def may_be_crowd(self) -> bool:
        return self.best["crowd"] > _CROWD

    def _leads(self, *groups: str) -> bool:
        best = max(self.best, key=self.best.__getitem__)
        return best in groups and self.best[best] > _RECOGNISED


def read_phrases() -> list[dict[str, str]]:
    with PHRASES_FILE.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _phrases() -> tuple[np.ndarray, Floats]:
    with np.load(EMBEDDINGS_FILE) as stored:
        return stored["groups"], unit_rows(stored["embeddings"].astype(np.float32))
