"""The arithmetic of unsupervised deep features (UDF). It needs numpy alone, for a quick start."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privacy_guard.arrays import Floats


def unit_rows(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    scaled: Floats = rows / np.where(lengths > 0, lengths, 1)
    return scaled


def initial_features(activations: Floats) -> Floats:
    """The paper's IDF: signed square root, then unit length."""
    return unit_rows(np.sign(activations) * np.sqrt(np.abs(activations)))


def triangle(features: Floats, centroids: Floats) -> Floats:
    """How much nearer than its own mean distance each row is to each centroid: (n, k)."""
    squares = np.square(features).sum(axis=1, keepdims=True) + np.square(centroids).sum(axis=1)
    distances = np.sqrt(np.maximum(squares - 2 * features @ centroids.T, 0))
    encoded: Floats = np.maximum(distances.mean(axis=1, keepdims=True) - distances, 0)
    return encoded


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


@dataclass(frozen=True)
class Codebook:
    """What one layer learned: the offset taken from its activations, and the k centroids."""

    offset: Floats
    centroids: Floats

    def encode(self, activations: Floats) -> Floats:
        return triangle(initial_features(activations - self.offset), self.centroids)


def fuse(codebooks: Sequence[Codebook], layers: Sequence[Floats]) -> Floats:
    return np.hstack([book.encode(layer) for book, layer in zip(codebooks, layers, strict=True)])


@dataclass(frozen=True)
class Linear:
    """A fitted logistic model. `weights` is (inputs,), or (inputs, outputs) for several."""

    weights: Floats
    bias: Floats

    def logits(self, rows: Floats) -> Floats:
        logits: Floats = rows @ self.weights + self.bias
        return logits
