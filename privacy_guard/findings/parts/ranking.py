"""The chance that a rectangle is one whole photo, and not a piece of one or a few together."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import Linear, sigmoid

RANKING_FILE = paths.bundled("resources") / "ranking.npz"


@dataclass(frozen=True)
class Ranking:
    """A perceptron with one hidden layer."""

    hidden: Linear
    output: Linear

    def chances(self, traits: Floats) -> Floats:
        return sigmoid(self.output.logits(np.maximum(self.hidden.logits(traits), 0)))


@cache
def load_ranking() -> Ranking:
    with np.load(RANKING_FILE) as stored:
        hidden, output = (Linear(stored[n], stored[f"{n}_bias"]) for n in ("hidden", "output"))
    return Ranking(hidden, output)
