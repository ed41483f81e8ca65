"""Fit resources/ranking.npz on the pictures that fit_looks.py draws."""

from collections.abc import Iterable

import numpy as np
from sklearn.neural_network import MLPClassifier

from privacy_guard.arrays import Floats
from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.ranking import RANKING_FILE
from privacy_guard.findings.parts.search import Search
from privacy_guard.lab.framing.framed import Framed
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.report import Box

# By their likeness to a true photo. The rectangles between the two are left out.
_RIGHT_FROM, _WRONG_BELOW = 0.8, 0.65
_MOST_OF_A_SEARCH = 800
_SLANTS = 3
_HIDDEN = 48


def examples(framed: Framed) -> tuple[Floats, Floats]:
    """The traits of some of its rectangles, and the likeness of each to a photo that was laid."""
    [view] = open_medium(Source("framed", framed.data)).views()
    search, rng = Search(view.picture, min(view.size)), np.random.default_rng(0)
    size = search.picture.size
    traits, likeness = [], []
    for slant in [0, *search.slants([])[:_SLANTS]]:
        found = search.rectangles(slant)
        rows = rng.permutation(len(found.traits))[:_MOST_OF_A_SEARCH]
        traits.append(found.traits[rows])
        # The true boxes are those of the photos before they were tilted.
        boxes: list[Box] = [Patch(*row[:4]).box(size) for row in found.patches[rows].tolist()]
        likeness += [max(map(box.likeness, framed.boxes)) for box in boxes]
    return np.vstack(traits), np.array(likeness)


def refresh(seen: Iterable[tuple[Floats, Floats]]) -> None:
    traits, likeness = map(np.concatenate, zip(*seen, strict=True))
    clear = (likeness >= _RIGHT_FROM) | (likeness < _WRONG_BELOW)
    mean, spread = traits.mean(axis=0), traits.std(axis=0)
    perceptron = MLPClassifier((_HIDDEN,), alpha=0.01, early_stopping=True, random_state=0)
    perceptron.fit((traits[clear] - mean) / spread, likeness[clear] >= _RIGHT_FROM)
    hidden = perceptron.coefs_[0] / spread[:, None]
    np.savez_compressed(
        RANKING_FILE,
        hidden=hidden,
        hidden_bias=perceptron.intercepts_[0] - mean @ hidden,
        output=perceptron.coefs_[1][:, 0],
        output_bias=perceptron.intercepts_[1],
    )
