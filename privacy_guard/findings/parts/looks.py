"""Whether a picture looks turned, and whether it looks as if it held photos.

Both are read off features that every check has, so an ordinary photo pays nothing for them.
"""

from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Features, Floats
from privacy_guard.classifier.encoding import Linear, sigmoid, unit_rows
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER

LOOKS_FILE = paths.bundled("resources") / "looks.npz"
POSES = [0, 1, 2, 1]
"""For each number of turns: upright, sideways or upside down. SigLIP can't tell left from right."""
_LAYERS = (EMBEDDING_LAYER, "siglip2.block10")


class Looks:
    """Of one picture."""

    def __init__(self, features: Features) -> None:
        logits = _probes().logits(probe_inputs(features))[0]
        self.turns: Floats = logits[POSES]
        """The log-odds that 0, 1, 2 or 3 quarter turns set it upright, up to a constant."""
        self.framed = float(sigmoid(logits[-1]))
        """The chance that it is a collage, a screen or the like, as opposed to one photo."""


def probe_inputs(features: Features) -> Floats:
    return np.hstack([unit_rows(features[layer]) for layer in _LAYERS])


@cache
def _probes() -> Linear:
    with np.load(LOOKS_FILE) as stored:
        return Linear(stored["weights"], stored["bias"])
