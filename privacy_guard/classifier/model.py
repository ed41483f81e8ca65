"""A trained classifier: from network features to a score, categories and tags."""

from dataclasses import dataclass, field

import numpy as np

from privacy_guard.arrays import Features, Floats
from privacy_guard.classifier.categories import Categories
from privacy_guard.classifier.cues import Cues
from privacy_guard.classifier.encoding import Codebook, Linear, fuse, sigmoid, unit_rows
from privacy_guard.classifier.tags import Tagger
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.report import THRESHOLD, Tags, found_in


@dataclass(frozen=True)
class Assessment:
    score: float
    categories: dict[str, float]
    tags: Tags
    embedding: bytes = field(default=b"", repr=False)
    tags_agree: bool = True
    """Whether the tag model, from the words alone, comes to the same verdict."""
    backing: dict[str, Tags] = field(default_factory=dict)
    """A tag for each category that was found."""

    @property
    def private(self) -> bool:
        return self.score >= THRESHOLD


@dataclass(frozen=True)
class Model:
    codebooks: dict[str, Codebook]
    """By layer, in the order of fusion."""
    verdict: Linear
    categories: Categories
    tagger: Tagger
    cues: Cues | None = None
    """Fused after the layers."""

    @property
    def needs(self) -> set[str]:
        """The layers that `assess` reads."""
        return {*self.codebooks, EMBEDDING_LAYER}

    def scores(self, features: Features) -> Floats:
        layers = [features[layer] for layer in self.codebooks]
        cues = [self.cues.encode(features[EMBEDDING_LAYER])] if self.cues else []
        fused = np.hstack([fuse(list(self.codebooks.values()), layers), *cues])
        return sigmoid(self.verdict.logits(fused))

    def assess(self, features: Features) -> list[Assessment]:
        embeddings = unit_rows(features[EMBEDDING_LAYER])
        rows = zip(
            self.scores(features), embeddings, self.categories.scores(embeddings), strict=True
        )
        return [self._assessment(*row) for row in rows]

    def _assessment(self, score: float, embedding: Floats, categories: Floats) -> Assessment:
        present, private = self.tagger.presence(embedding, categories), score >= THRESHOLD
        by_name = dict(zip(self.categories.names, categories.tolist(), strict=True))
        return Assessment(
            float(score),
            by_name,
            self.tagger.explain(present, private, by_name),
            embedding.astype("<f2").tobytes(),
            tags_agree=bool((self.tagger.linear.logits(present) >= 0) == private),
            backing={name: self.tagger.backing(present, name) for name in found_in(by_name)},
        )
