"""Independent scores for each reason that a photo can be private."""

from dataclasses import dataclass

from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import Linear, sigmoid


@dataclass(frozen=True)
class Categories:
    names: tuple[str, ...]
    linear: Linear

    def scores(self, embeddings: Floats) -> Floats:
        """(images, categories), each from 0 to 1. A row need not add up to 1."""
        return sigmoid(self.linear.logits(embeddings))
