"""Fit resources/ranking.npz: which rectangles in a picture are photos."""

from collections.abc import Iterable

import numpy as np
from sklearn.neural_network import MLPClassifier

from privacy_guard.arrays import Flags, Floats
from privacy_guard.findings.parts.photos import Search
from privacy_guard.findings.parts.ranking import RANKING_FILE
from privacy_guard.lab.framing.framed import Framed
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.report import Box

# By their likeness to a true photo. The rectangles between the two are left out.
_RIGHT_FROM, _WRONG_BELOW = 0.88, 0.75
# A photo in a frame has dozens of right rectangles and a tile has one, so each gives as many.
_RIGHT_OF_A_PHOTO, _WRONG_OF_A_PICTURE = 12, 600
_SLANTS = 3
_HIDDEN = 64


def examples(framed: Framed) -> tuple[Floats, Flags]:
    """The traits of some of its rectangles, and whether each is a photo that was laid."""
    [view] = open_medium(Source("framed", framed.data)).views()
    search, rng = Search(view.picture, min(view.size)), np.random.default_rng(0)
    found = [search.rectangles(slant) for slant in [0, *search.slants([])[:_SLANTS]]]
    patches = np.vstack([each.patches for each in found])
    likeness = np.stack([_likeness(patches, box, search.picture.size) for box in framed.boxes])
    right = [
        row
        for each in likeness >= _RIGHT_FROM
        if each.any()
        for row in rng.choice(np.flatnonzero(each), _RIGHT_OF_A_PHOTO)
    ]
    wrong = rng.permutation(np.flatnonzero(likeness.max(axis=0) < _WRONG_BELOW))
    rows = [*right, *wrong[:_WRONG_OF_A_PICTURE]]
    return np.vstack([each.traits for each in found])[rows], np.arange(len(rows)) < len(right)


def _likeness(patches: Floats, box: Box, size: tuple[int, int]) -> Floats:
    """Tilts are left out, as they are in the true boxes."""
    centres, sides = patches[:, :2] / size, patches[:, 2:4] / size
    common = np.minimum(centres + sides / 2, box[2:]) - np.maximum(centres - sides / 2, box[:2])
    both = common.clip(0).prod(axis=1)
    likeness: Floats = both / (sides.prod(axis=1) + box.area - both)
    return likeness


def refresh(seen: Iterable[tuple[Floats, Flags]]) -> None:
    traits, is_right = map(np.concatenate, zip(*seen, strict=True))
    mean, spread = traits.mean(axis=0), traits.std(axis=0)
    perceptron = MLPClassifier((_HIDDEN,), alpha=0.03, tol=1e-3, n_iter_no_change=5, random_state=0)
    perceptron.fit((traits - mean) / spread, is_right)
    hidden = perceptron.coefs_[0] / spread[:, None]
    np.savez_compressed(
        RANKING_FILE,
        hidden=hidden,
        hidden_bias=perceptron.intercepts_[0] - mean @ hidden,
        output=perceptron.coefs_[1][:, 0],
        output_bias=perceptron.intercepts_[1],
    )
