"""A rectangle in a picture, which may lie askew."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.report import Box


@dataclass(frozen=True)
class Patch:
    """In pixels. `x` and `y` are its centre."""

    x: float
    y: float
    width: float
    height: float
    degrees: float = 0.0
    """How far it leans clockwise."""

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Patch:
        return cls((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def reach(self) -> float:
        """From its centre to a corner."""
        return math.hypot(self.width, self.height) / 2

    def scaled(self, factor: float) -> Patch:
        x, y, width, height = (factor * n for n in (self.x, self.y, self.width, self.height))
        return Patch(x, y, width, height, self.degrees)

    def pieces(self) -> list[Patch]:
        """Its halves, which overlap a little, or its quarters if it is about square."""
        across, down = (
            (-0.22, 0.22) if side > 0.75 * other else (0,)
            for side, other in ((self.width, self.height), (self.height, self.width))
        )
        width = self.width * (1 - 2 * across[-1])
        height = self.height * (1 - 2 * down[-1])
        cos, sin = self._axis
        shifts = [(a * self.width, d * self.height) for d in down for a in across]
        return [
            Patch(
                self.x + a * cos - d * sin, self.y + a * sin + d * cos, width, height, self.degrees
            )
            for a, d in shifts
        ]

    def points(self, steps: int) -> tuple[Floats, Floats]:
        """The x and the y of a lattice of `steps` × `steps` points on it."""
        shares = (np.arange(steps) + 0.5) / steps - 0.5
        across, down = shares[None] * self.width, shares[:, None] * self.height
        cos, sin = self._axis
        return self.x + across * cos - down * sin, self.y + across * sin + down * cos

    def holds(self, x: Floats, y: Floats) -> np.ndarray:
        (cos, sin), x, y = self._axis, x - self.x, y - self.y
        across, down = x * cos + y * sin, y * cos - x * sin
        inside: np.ndarray = (abs(across) <= self.width / 2) & (abs(down) <= self.height / 2)
        return inside

    def box(self, size: tuple[int, int]) -> Box:
        """The level box around it, in a picture of that size."""
        cos, sin = map(abs, self._axis)
        reach = np.array([[cos, sin], [sin, cos]]) @ (self.width / 2, self.height / 2)
        corners = (np.array([self.x, self.y]) + np.stack([-reach, reach])) / size
        return Box(*corners.clip(0, 1).round(4).ravel().tolist())

    def cut_from(self, picture: Image.Image) -> Image.Image:
        """Its pixels, set level."""
        if not self.degrees:
            edges = np.multiply(self.box(picture.size), picture.size * 2).round().astype(int)
            return picture.crop(tuple(edges.tolist()))
        (cos, sin), width, height = self._axis, self.width, self.height
        left = self.x - (width * cos - height * sin) / 2
        top = self.y - (width * sin + height * cos) / 2
        size, matrix = (round(width), round(height)), (cos, -sin, left, sin, cos, top)
        return picture.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)

    @property
    def _axis(self) -> tuple[float, float]:
        angle = math.radians(self.degrees)
        return math.cos(angle), math.sin(angle)
