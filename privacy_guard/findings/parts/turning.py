"""Set a picture upright that was turned and has no tag to say so."""

import numpy as np

from privacy_guard.arrays import Features, Floats, Network, Pixels, turned
from privacy_guard.findings.parts.looks import Looks

# Few pictures are turned, so upright has this head start, in log-odds.
_HEAD_START = 0.5


def set_upright(
    pixels: Pixels, features: Features, network: Network, turns: int = 0
) -> tuple[int, Features]:
    """The quarter turns, anticlockwise, and the features after them.

    `features` are those of `pixels` after `turns`. Left looks like right, so each turn
    that seems best is tried, and what it looks like then is more evidence.
    """
    tried = {turns: features}
    evidence = _evidence(features, turns)
    evidence[turns] += _HEAD_START
    while (turns := int(evidence.argmax())) not in tried:
        tried[turns] = network(turned(pixels, turns))
        evidence += _evidence(tried[turns], turns)
    return turns, tried[turns]


def _evidence(features: Features, turns: int) -> Floats:
    """For each turn of the picture as it came."""
    return np.roll(Looks(features).turns, turns)
