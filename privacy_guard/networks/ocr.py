"""PP-OCRv6's two networks, which come in RapidOCR's wheel.

RapidOCR's own pipeline is not imported: it enlarges small pictures, pads every line, and can
download models.
"""

import importlib.util
import itertools
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from privacy_guard.arrays import Floats, Pixels
from privacy_guard.errors import GuardError
from privacy_guard.networks.onnx_engine import open_session

LINE_HEIGHT = 48

_STRIDE = 32
# Detection takes about 150 MB for a tile. Tiles overlap so that no line is seen only in part.
_TILE = 896
_OVERLAP = 32


@dataclass(frozen=True)
class Reading:
    text: str
    places: Floats
    """Each character's middle, as a fraction of the line's length."""
    confidence: float


class Ocr:
    """Each network is loaded on first need, and goes with this object."""

    def text_map(self, pixels: Pixels) -> Floats:
        """For each pixel, the chance that it lies in the core of a line of text."""
        chances = np.empty(pixels.shape[:2], np.float32)
        for rows, columns in itertools.product(*map(_tiles, chances.shape)):
            top, left = max(rows.start - _OVERLAP, 0), max(columns.start - _OVERLAP, 0)
            tile = pixels[top : rows.stop + _OVERLAP, left : columns.stop + _OVERLAP]
            padding = [(0, -side % _STRIDE) for side in tile.shape[:2]]
            found = _run(self._detector, np.pad(tile, [*padding, (0, 0)], "edge"))[0]
            chances[rows, columns] = found[
                rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
            ]
        return chances

    def read(self, line: Pixels) -> Reading:
        """`line` is `LINE_HEIGHT` high. This runs on one core, so read several lines at once."""
        chances = _run(self._recogniser, line)
        best = chances.argmax(axis=1)
        # CTC: a character may last for several steps, and class 0 parts it from the next.
        steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        return Reading(
            "".join(self._alphabet[index] for index in best[steps]),
            (steps + 0.5) / len(best),
            float(chances[steps, best[steps]].mean()) if len(steps) else 0.0,
        )

    def load_reader(self) -> None:
        """Call this before `read` is used from several threads, so that one copy is loaded."""
        _ = self._alphabet

    def shrink(self) -> None:
        """Give back the working memory of the networks that are loaded."""
        options = onnxruntime.RunOptions()
        options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        for name, height in (("_detector", _STRIDE), ("_recogniser", LINE_HEIGHT)):
            if session := vars(self).get(name):
                session.run(None, {"x": np.zeros((1, 3, height, _STRIDE), np.float32)}, options)

    @cached_property
    def _detector(self) -> onnxruntime.InferenceSession:
        return _open("PP-OCRv6_det_small.onnx", threads=0)

    @cached_property
    def _recogniser(self) -> onnxruntime.InferenceSession:
        return _open("PP-OCRv6_rec_small.onnx", threads=1)

    @cached_property
    def _alphabet(self) -> list[str]:
        characters = self._recogniser.get_modelmeta().custom_metadata_map["character"]
        return ["", *characters.splitlines(), " "]


def _open(name: str, threads: int) -> onnxruntime.InferenceSession:
    package = importlib.util.find_spec("rapidocr")
    try:
        return open_session(Path(str(package and package.origin)).parent / "models" / name, threads)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise GuardError("text_reader_damaged") from error


def _tiles(length: int) -> list[slice]:
    edges = np.linspace(0, length, -(-length // _TILE) + 1, dtype=int)
    return [slice(start, stop) for start, stop in itertools.pairwise(edges.tolist())]


def _run(session: onnxruntime.InferenceSession, rgb: Pixels) -> Floats:
    bgr = rgb.transpose(2, 0, 1)[None, ::-1].astype(np.float32) / 127.5 - 1
    output: Floats = session.run(None, {"x": bgr})[0][0]
    return output
