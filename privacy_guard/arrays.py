"""Names for the arrays that pass between packages."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

Features = dict[str, Floats]
"""Network outputs by layer name, each of shape (images, width)."""

Network = Callable[[Pixels], Features]


def turned(pixels: Pixels, turns: int) -> Pixels:
    """By quarter turns, anticlockwise."""
    return np.ascontiguousarray(np.rot90(pixels, turns))
