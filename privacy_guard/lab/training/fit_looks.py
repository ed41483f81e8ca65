"""Fit resources/looks.npz: how turned pictures look, and pictures that hold photos."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from privacy_guard.arrays import Floats, Network, Pixels, turned
from privacy_guard.classifier.encoding import Linear
from privacy_guard.findings.parts.looks import LOOKS_FILE, POSES, probe_inputs
from privacy_guard.lab.framing.framed import Framed, Stock
from privacy_guard.media.medium import network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source

_TURNED = 2000
# The inverses of the penalties.
_POSE_C, _FRAMED_C = 0.003, 0.01


class Lesson(NamedTuple):
    pixels: Pixels
    turns: int
    is_framed: bool


def lessons(stock: Stock, drawn: Iterable[Framed]) -> Iterator[Lesson]:
    for number, file in enumerate(stock.photos):
        yield Lesson(pixels := _pixels(Source.file(file)), 0, False)
        if number < _TURNED:
            turns = 1 + number % 3
            yield Lesson(turned(pixels, -turns), turns, False)
    for file in stock.screenshots:
        yield Lesson(_pixels(Source.file(file)), 0, True)
    for framed in drawn:
        yield Lesson(_pixels(Source("framed", framed.data)), framed.turns, True)


def fit(rows: Floats, turns: Sequence[int], framed: Sequence[bool]) -> Linear:
    """One output for each pose, and a last one for being framed."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    fitted = [
        LogisticRegression(alpha=1 / strength, max_iter=1000).fit((rows - mean) / spread, labels)
        for strength, labels in ((_POSE_C, np.take(POSES, turns)), (_FRAMED_C, framed))
    ]
    weights = (np.vstack([each.coef_ for each in fitted]) / spread).T
    bias = np.hstack([each.intercept_ for each in fitted]) - mean @ weights
    return Linear(weights.astype(np.float32), bias.astype(np.float32))


def refresh(examples: Iterable[Lesson], network: Network) -> None:
    seen = [(probe_inputs(network(e.pixels)), e.turns, e.is_framed) for e in examples]
    rows, turns, framed = zip(*seen, strict=True)
    probes = fit(np.vstack(rows), turns, framed)
    np.savez_compressed(LOOKS_FILE, weights=probes.weights, bias=probes.bias)


def _pixels(source: Source) -> Pixels:
    return network_input(open_medium(source).views()[0].picture)
