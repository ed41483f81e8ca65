"""Labelled examples, and examples together with their features."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from privacy_guard.arrays import Features, Flags


@dataclass(frozen=True)
class Example:
    file: Path
    private: bool
    score: int | None = None
    """From 0, clearly public, to 3, clearly private."""
    category: str = ""
    fold: str = ""
    source: str = ""


@dataclass(frozen=True)
class Labels:
    examples: list[Example]
    undecided: list[Path] = field(default_factory=list)
    """Images that were called undecidable, or whose votes tie."""


@dataclass(frozen=True)
class Dataset:
    examples: list[Example]
    features: Features

    @property
    def private(self) -> Flags:
        return np.array([example.private for example in self.examples], dtype=bool)

    @property
    def scores(self) -> np.ndarray:
        """-1 where an example has none."""
        return np.array([-1 if e.score is None else e.score for e in self.examples])

    @property
    def categories(self) -> np.ndarray:
        return np.array([example.category for example in self.examples], dtype=str)

    @property
    def sources(self) -> np.ndarray:
        return np.array([example.source for example in self.examples], dtype=str)

    def repeats(self) -> Flags:
        """The examples whose picture is an earlier one's."""
        rows = next(iter(self.features.values()))
        first: dict[bytes, int] = {}
        return np.array([first.setdefault(row.tobytes(), at) != at for at, row in enumerate(rows)])

    def subset(self, chosen: Flags) -> Dataset:
        return Dataset(
            [self.examples[row] for row in np.flatnonzero(chosen)],
            {layer: values[chosen] for layer, values in self.features.items()},
        )
