"""A test picture with its float32 features, which an engine must reproduce before it is trusted.

This catches a damaged file, and an int8 model on a CPU that saturates in int8, even when the
models folder was copied from another machine. It also warms the engine up.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from privacy_guard.arrays import Features, Pixels
from privacy_guard.store.files import write_private

Engine = Callable[[Pixels], Features]
"""Takes one picture, (side, side, 3), or a stack of them."""


@dataclass(frozen=True)
class Probe:
    pixels: Pixels
    expected: Features

    @classmethod
    def load(cls, path: Path) -> Probe:
        with np.load(path) as stored:
            arrays = dict(stored)
        return cls(arrays.pop("pixels"), arrays)

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"pixels": self.pixels, **self.expected}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **arrays)
        write_private(path, buffer.getvalue())

    def passes(self, engine: Engine, min_cosine: float) -> bool:
        found = engine(self.pixels)
        return all(
            np.vdot(found[layer], wanted)
            > min_cosine * np.linalg.norm(found[layer]) * np.linalg.norm(wanted)
            for layer, wanted in self.expected.items()
        )
