"""Fit resources/looks.npz. For developers: `python -m privacy_guard.lab.training.fit_looks DATA`.

DATA holds everyday/ and screenshots/.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from privacy_guard import paths
from privacy_guard.arrays import Features, Floats, Pixels
from privacy_guard.classifier.encoding import Linear
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.device import Device
from privacy_guard.findings.parts.looks import LOOKS_FILE, POSES, probe_inputs
from privacy_guard.lab.framing.framed import Stock, frame
from privacy_guard.lab.framing.layouts import LAYOUTS
from privacy_guard.lab.training.labels import read_labels
from privacy_guard.media.medium import network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.catalog import backbones_for
from privacy_guard.networks.runtime import Runtime

FOLDS = ("0", "1", "2")
"""Of everyday. The other two are left to test on."""
_NO_PLAIN_PHOTOS = ("meme-templates", "screenshots-apps", "screenshots-webpii")
_TURNED, _FRAMED_PER_LAYOUT = 2000, 60
# The inverses of the penalties.
_POSE_C, _FRAMED_C = 0.003, 0.01


class Lesson(NamedTuple):
    pixels: Pixels
    turns: int
    is_framed: bool


def lessons(data: Path) -> Iterator[Lesson]:
    examples = read_labels(data / "everyday").examples
    photos = [e.file for e in examples if e.fold in FOLDS and e.source not in _NO_PLAIN_PHOTOS]
    screenshots, rng = sorted((data / "screenshots").glob("*.png")), Random(0)
    for number, file in enumerate(photos):
        yield Lesson(pixels := _pixels(Source.file(file)), 0, False)
        if number < _TURNED:
            turns = 1 + number % 3
            yield Lesson(np.ascontiguousarray(np.rot90(pixels, -turns)), turns, False)
    for file in screenshots[::2]:
        yield Lesson(_pixels(Source.file(file)), 0, True)
    stock = Stock(photos, photos, screenshots[::2])
    for seed, layout in enumerate(LAYOUTS * _FRAMED_PER_LAYOUT):
        framed = frame(layout, seed, rng.choice(photos), stock)
        yield Lesson(_pixels(Source("framed", framed.data)), framed.turns, True)


def fit(rows: Floats, turns: Sequence[int], framed: Sequence[bool]) -> Linear:
    """One output for each pose, and a last one for being framed."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    fitted = [
        LogisticRegression(C=strength, max_iter=1000).fit((rows - mean) / spread, labels)
        for strength, labels in ((_POSE_C, np.take(POSES, turns)), (_FRAMED_C, framed))
    ]
    weights = (np.vstack([each.coef_ for each in fitted]) / spread).T
    bias = np.hstack([each.intercept_ for each in fitted]) - mean @ weights
    return Linear(weights.astype(np.float32), bias.astype(np.float32))


def refresh(data: Path, network: Callable[[Pixels], Features]) -> None:
    seen = [(probe_inputs(network(e.pixels)), e.turns, e.is_framed) for e in lessons(data)]
    rows, turns, framed = zip(*seen, strict=True)
    probes = fit(np.vstack(rows), turns, framed)
    np.savez_compressed(LOOKS_FILE, weights=probes.weights, bias=probes.bias)


def _pixels(source: Source) -> Pixels:
    return network_input(open_medium(source).views()[0].picture)


if __name__ == "__main__":
    print("Learning how turned and framed pictures look. This takes some ten minutes.")
    siglip = backbones_for([EMBEDDING_LAYER], paths.models_dir())
    refresh(Path(sys.argv[1]), Runtime(siglip, Device.CPU))
