"""Choose the tags that explain a verdict: present in the picture, and pulling its way."""

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import Linear
from privacy_guard.classifier.presence import Presence
from privacy_guard.classifier.vocabulary import Vocabulary
from privacy_guard.report import Tag, Tags

MAX_OF_A_KIND = 5

_MIN_PRESENCE = 0.5
_MIN_WEIGHT = 0.03
# Words more alike than this say the same thing. The looser limit is for pairs that differ in kind
# or breadth, so that "childhood" and "baby" may stand beside "child".
_ALIKE, _ALIKE_ACROSS_SORTS = 0.5, 0.72
# Of near-synonyms the plainest is shown, unless another fits the picture clearly better.
_PLAIN_WORD_BONUS = 0.15


class Tagger:
    """`linear` predicts the UDF classifier's logit from the presence of every word."""

    def __init__(self, vocabulary: Vocabulary, presence: Presence, linear: Linear) -> None:
        self.words = vocabulary.words
        self.presence = presence
        self.linear = linear
        self._concrete = np.array([word.concrete for word in self.words])
        self._plain = np.array([word.name == word.group for word in self.words])

    def explain(self, present: Floats, private: bool) -> Tags:
        pull = self.linear.weights * (1 if private else -1)
        drivers = np.flatnonzero((present >= _MIN_PRESENCE) & (pull >= _MIN_WEIGHT))
        fit = present[drivers] + _PLAIN_WORD_BONUS * self._plain[drivers]
        shown = self._without_synonyms(drivers[np.argsort(-fit, kind="stable")])
        shown.sort(key=lambda word: -present[word] * pull[word])

        def of_kind(concrete: bool) -> tuple[Tag, ...]:
            return tuple(
                Tag(self.words[word].name, float(present[word]), float(self.linear.weights[word]))
                for word in shown
                if self._concrete[word] == concrete
            )[:MAX_OF_A_KIND]

        return Tags(abstract=of_kind(False), concrete=of_kind(True))

    def _without_synonyms(self, ranked: np.ndarray) -> list[int]:
        sorts = 2 * self._concrete[ranked] + self.presence.broad[ranked]
        groups = self.presence.groups[ranked]
        limit = np.where(sorts[:, None] == sorts, _ALIKE, _ALIKE_ACROSS_SORTS)
        clash = (self.presence.likeness(ranked, ranked) >= limit) | (groups[:, None] == groups)
        kept: list[int] = []
        for position in range(len(ranked)):
            if not clash[position, kept].any():
                kept.append(position)
        return [int(ranked[position]) for position in kept]
