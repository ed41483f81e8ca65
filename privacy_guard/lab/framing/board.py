"""Grounds to lay photos on, and ways to lay them."""

from collections.abc import Callable
from random import Random
from typing import Any, Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

WORDS = ["our", "week", "away", "what", "a", "day", "look", "at", "this", "lovely", "spring", "so"]

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""
Photos = Callable[[int | Literal["avatar", "ground"]], Image.Image]
"""The photo for a numbered place, for a profile picture or for the ground."""


class Board:
    """`boxes` has the place of each photo in pixels, in the order in which they were laid."""

    def __init__(
        self, rng: Random, photos: Photos, size: tuple[float, float], ground: str | Image.Image
    ) -> None:
        self.rng, self.photos = rng, photos
        self.boxes: list[Edges] = []
        self.size = self.width, self.height = round(size[0]), round(size[1])
        self.image = ground if isinstance(ground, Image.Image) else self._ground(ground)
        self.draw = ImageDraw.Draw(self.image)

    def _ground(self, kind: str) -> Image.Image:
        rng, size = self.rng, self.size
        noise = np.random.default_rng(rng.getrandbits(32))
        if kind == "any":
            kinds = ["white", "white", "black", "colour", "gradient", "texture", "blurred"]
            kind = rng.choice(kinds)
        if kind == "colour":
            return Image.new("RGB", size, colour(rng))
        if kind == "gradient":
            ramp = Image.linear_gradient("L").rotate(rng.choice([0, 90])).resize(size)
            return ImageOps.colorize(ramp, colour(rng), colour(rng))
        if kind == "texture":
            grain = rng.choice([(12, 300), (300, 300), (200, 20)])
            field = Image.fromarray(noise.integers(0, 256, grain[::-1], np.uint8))
            base = np.array(colour(rng))
            return ImageOps.colorize(field.resize(size), tuple(base * 3 // 4), tuple(base))
        if kind == "bed":
            light = rng.uniform(205, 248) + np.linspace(0, rng.uniform(-14, 6), size[0])
            grey = light + rng.uniform(1, 5) * noise.standard_normal(size[::-1], np.float32)
            return Image.fromarray(grey.clip(0, 255).astype(np.uint8)).convert("RGB")
        if kind == "blurred":
            small = ImageOps.fit(self.photos("ground"), (size[0] // 8, size[1] // 8))
            blur = ImageFilter.GaussianBlur(min(small.size) * rng.uniform(0.02, 0.06))
            return small.filter(blur).resize(size, Image.Resampling.BICUBIC)
        if kind == "photo":
            return ImageOps.fit(self.photos("ground"), size)
        return Image.new("RGB", size, kind)

    def lay(
        self,
        box: Edges,
        *,
        crop: bool = True,
        radius: float = 0,
        shadow: bool = False,
        mat: tuple[float, float] | None = None,
        degrees: float = 0,
    ) -> Edges:
        """The next photo, filling `box` or fitted into it. `mat` is (sides, bottom) of a print."""
        left, top, right, bottom = (round(edge) for edge in box)
        photo, room = self.photos(len(self.boxes)), (right - left, bottom - top)
        photo = ImageOps.fit(photo, room) if crop else ImageOps.contain(photo, room)
        (width, height), side = photo.size, min(photo.size)
        if mat:
            rim, foot = round(mat[0] * side), round(mat[1] * side)
            photo = ImageOps.expand(photo, (rim, rim, rim, foot), "#f8f6f0")
        mask = Image.new("L", photo.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *photo.size), radius * side, fill=255)
        photo.putalpha(mask)
        photo = photo.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        x, y = (left + right - photo.width) // 2, (top + bottom - photo.height) // 2
        if shadow:
            reach = max(side // 30, 2)
            shade = ImageOps.expand(photo.getchannel("A"), 3 * reach).point(lambda a: a // 2)
            shade = shade.filter(ImageFilter.BoxBlur(reach))
            self.image.paste("black", (x - 5 * reach // 2, y - 2 * reach), shade)
        self.image.paste(photo, (x, y), photo)
        x, y = (left + right - width) // 2, (top + bottom - height) // 2
        y -= (foot - rim) // 2 if mat else 0
        self.boxes.append((x, y, x + width, y + height))
        return self.boxes[-1]

    def write(
        self, place: tuple[float, float], size: float, ink: str, words: int = 4, **style: Any
    ) -> None:
        text = " ".join(self.rng.choices(WORDS, k=words)).capitalize()
        self.draw.text(place, text, ink, ImageFont.load_default(max(size, 6)), **style)

    def avatar(self, left: float, top: float, side: float) -> None:
        side = round(side)
        mask = Image.new("L", (side, side))
        ImageDraw.Draw(mask).ellipse((0, 0, side, side), 255)
        face = ImageOps.fit(self.photos("avatar"), mask.size)
        self.image.paste(face, (round(left), round(top)), mask)

    def window(self, box: Edges, paper: str, ink: str) -> Edges:
        """Returns the room inside it."""
        left, top, right, bottom = box
        bar = self.height * 0.035
        self.draw.rounded_rectangle(box, self.rng.choice([0, bar / 4]), paper, "#777777")
        self.write((left + bar / 2, top + bar / 4), bar / 2, ink, 2)
        rim = self.rng.choice([0, 0.1, 0.6]) * bar
        return left + rim, top + bar, right - rim, bottom - rim


def colour(rng: Random) -> tuple[int, ...]:
    return tuple(rng.randrange(30, 256) for _ in range(3))


def theme(rng: Random) -> tuple[str, str]:
    """Paper and ink."""
    light = [("#ffffff", "#111111"), ("#f0f2f5", "#333333")]
    return rng.choice([*light, ("#000000", "#eeeeee"), ("#1c1e21", "#dddddd")])


def inset(box: Edges, by: float) -> Edges:
    left, top, right, bottom = box
    return left + by, top + by, right - by, bottom - by


def cells(box: Edges, columns: int, rows: int) -> list[Edges]:
    xs, ys = np.linspace(box[0], box[2], columns + 1), np.linspace(box[1], box[3], rows + 1)
    return [(xs[c], ys[r], xs[c + 1], ys[r + 1]) for r in range(rows) for c in range(columns)]


def somewhere(rng: Random, box: Edges, width: float, height: float) -> Edges:
    left, top = rng.uniform(box[0], box[2] - width), rng.uniform(box[1], box[3] - height)
    return left, top, left + width, top + height
