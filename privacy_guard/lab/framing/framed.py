"""A file with photos in a layout. The same seed always gives the same file."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from PIL import Image

from privacy_guard.lab.framing.board import Board
from privacy_guard.lab.framing.layouts import Layout, turned
from privacy_guard.report import Box

_TURNED_SHARE, _LOSSLESS_SHARE = 0.08, 0.3


@dataclass(frozen=True)
class Stock:
    """The files that fill a layout."""

    photos: Sequence[Path]
    avatars: Sequence[Path]
    screenshots: Sequence[Path]


@dataclass(frozen=True)
class Framed:
    data: bytes
    boxes: list[Box]
    chosen: Box
    """Where the chosen photo lies."""
    turns: int
    """The quarter turns, anticlockwise, that set it upright."""


def frame(layout: Layout, seed: int, chosen: Path, stock: Stock) -> Framed:
    """One place holds the photo `chosen`, and the others are filled from the stock."""

    def draw(place: int) -> Board:
        rng, picks = Random(f"{layout.__name__} {seed}"), Random(seed)

        def photos(use: int | str) -> Image.Image:
            file = picks.choice(stock.avatars if use == "avatar" else stock.photos)
            return _read(chosen if use == place else file)

        def new(size: tuple[float, float], ground: str) -> Board:
            if ground != "screenshot":
                return Board(rng, photos, size, ground)
            screenshot = _read(rng.choice(stock.screenshots))
            return Board(rng, photos, screenshot.size, screenshot)

        return layout(rng, new)

    # The first drawing only tells how many places there are.
    board = draw(0)
    if place := Random(f"place {seed}").randrange(len(board.boxes)):
        board = draw(place)
    rng, image, (width, height) = board.rng, board.image, board.image.size
    boxes = [Box(a / width, b / height, c / width, d / height) for a, b, c, d in board.boxes]
    turns = rng.randint(1, 3) if layout is turned or rng.random() < _TURNED_SHARE else 0
    for _ in range(turns):
        image = image.transpose(Image.Transpose.ROTATE_90)
        boxes = [Box(b.top, 1 - b.right, b.bottom, 1 - b.left) for b in boxes]
    file = io.BytesIO()
    if rng.random() < _LOSSLESS_SHARE:
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=rng.choice([55, 75, 85, 92]))
    return Framed(file.getvalue(), boxes, boxes[place], -turns % 4)


def _read(file: Path) -> Image.Image:
    with Image.open(file) as image:
        return image.convert("RGB")
