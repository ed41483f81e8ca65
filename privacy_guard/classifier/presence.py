"""How sure we are that each word is true of a picture.

SigLIP's own probability is low even for true words, and its best words come with a train of
lookalikes. docs/how-it-decides.md explains each correction. All constants are in SigLIP logits.
"""

from collections.abc import Sequence

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import sigmoid, unit_rows
from privacy_guard.classifier.vocabulary import Vocabulary

# Part of the published checkpoint.
_LOGIT_SCALE, _LOGIT_BIAS = 112.67, -16.77

_BEST_WORDS = 5
_GAP = 1.2
_FLOOR = -5.7
_SYNONYM_COST = 0.5
_RIVALS = 10
_RIVALRY = 0.7
_BROAD_LIFT = 6.0
_ABSENT_PENALTY = 1.0
_SHARPNESS = 1.5


def word_logits(words: Floats, images: Floats) -> Floats:
    """SigLIP's own, from unit vectors: (words, 768) and (768,) or (768, images)."""
    logits: Floats = _LOGIT_SCALE * (words @ images) + _LOGIT_BIAS
    return logits


class Presence:
    def __init__(self, vocabulary: Vocabulary, categories: Sequence[str]) -> None:
        words = vocabulary.words
        self._embeddings = vocabulary.embeddings
        # All prompts share most of their direction. What is left is the word's meaning.
        self.meanings = unit_rows(self._embeddings - self._embeddings.mean(axis=0))
        position = {word.name: index for index, word in enumerate(words)}
        self.groups = np.array([position[word.group] for word in words])
        self._members = np.array(categories, dtype=str)[:, None] == [w.category for w in words]
        self.broad = np.array([word.broad for word in words])

    def likeness(self, rows: np.ndarray, columns: np.ndarray | slice = slice(None)) -> Floats:
        """Cosines between the meanings of words, given by their positions."""
        cosines: Floats = self.meanings[rows] @ self.meanings[columns].T
        return cosines

    def __call__(self, embedding: Floats, category_scores: Floats) -> Floats:
        """One value from 0 to 1 for each word. A word counts as present from 0.5."""
        logits = word_logits(self._embeddings, embedding)
        best = np.argsort(-logits)[:_RIVALS]
        bar = max(logits[best[:_BEST_WORDS]].mean() - _GAP, _FLOOR)

        # What speaks for "goatee" also speaks for "beard", the plain word that heads its group.
        np.maximum.at(logits, self.groups, logits - _SYNONYM_COST)

        # "Clarinet" scores well on a flute only because "flute" scores better.
        is_rival = (self.groups[best, None] != self.groups) & ~self.broad
        lead = np.maximum(logits[best, None] - logits, 0)
        borrowed = (np.maximum(self.likeness(best), 0) * is_rival * lead).max(axis=0)

        # SigLIP prefers the specific, so a girl on a skateboard gets no "child" without this.
        belief = 2 * category_scores - 1
        lift = _BROAD_LIFT * np.maximum(belief, 0) ** 2 @ self._members * self.broad
        doubt = _ABSENT_PENALTY * np.maximum(-belief, 0) @ self._members
        return sigmoid(_SHARPNESS * (logits - _RIVALRY * borrowed + lift - doubt - bar))
