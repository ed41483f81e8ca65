"""Choose the tags that explain a verdict: present in the picture, and pulling its way."""

from collections.abc import Iterable, Mapping

import numpy as np

from privacy_guard.arrays import Flags, Floats
from privacy_guard.classifier.encoding import Linear
from privacy_guard.classifier.presence import Presence
from privacy_guard.classifier.vocabulary import Vocabulary
from privacy_guard.report import Tag, Tags, named_in

MAX_OF_A_KIND = 5

_MIN_PRESENCE = 0.5
_MIN_WEIGHT = 0.03
# Words more alike than this say the same thing. The looser limit is for pairs that differ in kind
# or breadth, so that "childhood" and "baby" may stand beside "child".
_ALIKE, _ALIKE_ACROSS_SORTS = 0.5, 0.72
# Of near-synonyms the plainest is shown, unless another fits the picture clearly better.
_PLAIN_WORD_BONUS = 0.15
# Beside a private verdict, a word of no category is mere background, and must be clearly there.
_MIN_BACKGROUND_PRESENCE = 0.8
# A broad word is the safer guess when no word of a category is clearly there.
_BROAD_WORD_BONUS = 0.45
# "Car" and "parking" go with a plate, but don't say why the photo is private.
_ONE_WORD = {"plate": "license plate"}


class Tagger:
    """`linear` predicts the UDF classifier's logit from the presence of every word."""

    def __init__(self, vocabulary: Vocabulary, presence: Presence, linear: Linear) -> None:
        self.words = vocabulary.words
        self.presence = presence
        self.linear = linear
        self._concrete = np.array([word.tag_is_concrete for word in self.words])
        self._names = np.array([word.name for word in self.words])
        self._plain = np.array([word.name == word.group for word in self.words])
        self._showable = np.array([bool(word.tag) for word in self.words])
        self._categories = np.array([word.category for word in self.words])

    def explain(self, present: Floats, private: bool, categories: Mapping[str, float]) -> Tags:
        """A private verdict gets a tag for each category that is named, and at least one tag."""
        pull = self.linear.weights * (1 if private else -1)
        is_background = private & (self._categories == "")
        least = np.where(is_background, _MIN_BACKGROUND_PRESENCE, _MIN_PRESENCE)
        drivers = np.flatnonzero((present >= least) & (pull >= _MIN_WEIGHT) & self._showable)
        fit = present[drivers] + _PLAIN_WORD_BONUS * self._plain[drivers] - is_background[drivers]
        shown = self._without_synonyms(drivers[np.argsort(-fit, kind="stable")])
        shown.sort(key=lambda word: (is_background[word], -present[word] * pull[word]))
        if private:
            shown = [*self._reasons(present, categories, shown), *shown]
        return self._tags(present, shown)

    def backing(self, present: Floats, category: str) -> Tags:
        """The one tag that speaks best for a category, whatever the verdict."""
        return self._tags(present, self._best_of(category, present))

    def _reasons(
        self, present: Floats, categories: Mapping[str, float], shown: list[int]
    ) -> list[int]:
        found = named_in(categories)
        if not found and not any(self._categories[shown]):
            # The likeliest category, by its own score and the fit of its best word.
            words = [word for name in categories for word in self._best_of(name, present)]
            fit = self._fit(present)
            words.sort(key=lambda word: -fit[word] * categories[self._categories[word]])
            return words[:1]
        reasons: list[int] = []
        for name in found:
            own = [word for word in shown if self._speaks_for(name)[word]]
            reasons += own[:1] or self._best_of(name, present)
        return reasons

    def _best_of(self, category: str, present: Floats) -> list[int]:
        """Its best word, if it has any."""
        speaks = self._speaks_for(category)
        return [int(np.where(speaks, self._fit(present), -1).argmax())] if speaks.any() else []

    def _speaks_for(self, category: str) -> Flags:
        speaks: Flags = (self._categories == category) & self._showable & (self.linear.weights > 0)
        return speaks & (self._names == _ONE_WORD[category]) if category in _ONE_WORD else speaks

    def _fit(self, present: Floats) -> Floats:
        fit: Floats = present + _BROAD_WORD_BONUS * self.presence.broad
        return fit

    def _tags(self, present: Floats, ranked: Iterable[int]) -> Tags:
        sides: tuple[dict[str, Tag], dict[str, Tag]] = {}, {}
        for position in ranked:
            word, weight = self.words[position], float(self.linear.weights[position])
            tag = Tag(word.tag, float(present[position]), weight)
            sides[word.tag_is_concrete].setdefault(word.tag, tag)
        return Tags(*(tuple(side.values())[:MAX_OF_A_KIND] for side in sides))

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
