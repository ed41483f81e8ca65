"""A trained classifier: from network features to a score, categories and tags."""

from dataclasses import dataclass, field

from privacy_guard.arrays import Features, Floats
from privacy_guard.classifier.categories import Categories
from privacy_guard.classifier.encoding import Codebook, Linear, fuse, sigmoid, unit_rows
from privacy_guard.classifier.tags import Tagger
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.report import THRESHOLD, Tags


@dataclass(frozen=True)
class Assessment:
    score: float
    categories: dict[str, float]
    tags: Tags
    embedding: bytes = field(default=b"", repr=False)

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

    @property
    def needs(self) -> set[str]:
        """The layers that `assess` reads."""
        return {*self.codebooks, EMBEDDING_LAYER}

    def scores(self, features: Features) -> Floats:
        layers = [features[layer] for layer in self.codebooks]
        return sigmoid(self.verdict.logits(fuse(list(self.codebooks.values()), layers)))

    def assess(self, features: Features) -> list[Assessment]:
        embeddings = unit_rows(features[EMBEDDING_LAYER])
        rows = zip(
            self.scores(features), embeddings, self.categories.scores(embeddings), strict=True
        )
        return [
            Assessment(
                float(score),
                dict(zip(self.categories.names, categories.tolist(), strict=True)),
                self.tagger.explain(
                    self.tagger.presence(embedding, categories), score >= THRESHOLD
                ),
                embedding.astype("<f2").tobytes(),
            )
            for score, embedding, categories in rows
        ]
