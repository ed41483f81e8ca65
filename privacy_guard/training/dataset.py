"""Labelled examples together with their features."""

from dataclasses import dataclass

import numpy as np

from privacy_guard.arrays import Features, Flags
from privacy_guard.training.labels import Example


@dataclass(frozen=True)
class Dataset:
    examples: list[Example]
    features: Features

    @property
    def private(self) -> Flags:
        return np.array([example.private for example in self.examples], dtype=bool)

    @property
    def categories(self) -> np.ndarray:
        return np.array([example.category for example in self.examples], dtype=str)

    def subset(self, chosen: Flags) -> "Dataset":
        return Dataset(
            [self.examples[row] for row in np.flatnonzero(chosen)],
            {layer: values[chosen] for layer, values in self.features.items()},
        )
