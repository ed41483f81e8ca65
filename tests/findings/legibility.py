"""What a redacted copy still gives away, and what it covers for nothing.

Both are told from the pixels, and not from the covers that the copy claims.
"""

import io
import os
import shutil
import subprocess
import unicodedata
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from tests.needs import lacking
from tests.tables import rows

BLACK = 8  # The brightest channel of a cover, allowing for JPEG.
COVERED = 0.2
SLIPS = 0.2  # The share of a value's letters that may be misread or missing.
LEAST_LETTERS = 3  # A shorter piece of a wrapped value would be found in any noise.
MARGIN, LINE_HEIGHT = 2, 48


class Legibility(NamedTuple):
    """Rows of values.csv, for one page."""

    legible: list  # The personal values that Tesseract reads in the original.
    still_read: list  # Those of them that it also reads in the copy.
    ordinary: list
    covered: list  # The ordinary rows that the copy covers.


class Shares(NamedTuple):
    """Means over the pages that have something to count, or NaN if none has."""

    still_read: float
    covered: float
    pages: dict  # The Legibility of each file.


def measure(original, copy, values):
    """Compare two pictures, each a path or bytes, at the boxes of the page's values.csv rows."""
    before, after = _open(original), _open(copy)
    if before.size != after.size:
        raise ValueError(f"The copy measures {after.size}, and its original {before.size}")
    ordinary = [row for row in values if row["kind"] == "ordinary"]
    covered = [row for row in ordinary if _covered_share(before, after, row) > COVERED]
    personal = [
        row
        for row in values
        if row["kind"] != "ordinary" and len(_letters(row["value"])) >= LEAST_LETTERS
    ]
    return Legibility(*_read_values(before, after, personal), ordinary, covered)


def average(originals, copies):
    """Measure each page of `originals`/values.csv against the file with its stem in `copies`.

    Pages without a personal value need no copy, and are left out: they would flatter `covered`.
    """
    values = defaultdict(list)
    for row in rows(Path(originals) / "values.csv"):
        values[row["file"]].append(row)
    values = {
        file: its_rows
        for file, its_rows in values.items()
        if any(row["kind"] != "ordinary" for row in its_rows)
    }
    by_stem = {copy.stem: copy for copy in Path(copies).iterdir()}
    if missing := [file for file in values if Path(file).stem not in by_stem]:
        raise FileNotFoundError(f"{copies} has no copy of {', '.join(missing)}")
    pages = {
        file: measure(Path(originals) / file, by_stem[Path(file).stem], its_rows)
        for file, its_rows in values.items()
    }
    return Shares(
        _mean_share((page.still_read, page.legible) for page in pages.values()),
        _mean_share((page.covered, page.ordinary) for page in pages.values()),
        pages,
    )


def _mean_share(pairs):
    shares = [len(part) / len(whole) for part, whole in pairs if whole]
    return fmean(shares) if shares else float("nan")


def _open(picture):
    with Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture) as opened:
        return opened.convert("RGB")


def _crop(picture, row, margin=0):
    left, top, right, bottom = (int(row[edge]) for edge in ("left", "top", "right", "bottom"))
    start = max(left - margin, 0), max(top - margin, 0)
    end = min(right + margin, picture.width), min(bottom + margin, picture.height)
    return np.asarray(picture.crop((*start, *end)))


def _black(pixels):
    return pixels.max(axis=2) <= BLACK


def _covered_share(before, after, row):
    was_lit = ~_black(_crop(before, row))
    return _black(_crop(after, row))[was_lit].mean() if was_lit.any() else 0.0


def _read_values(before, after, personal):
    """The rows that are read in the original, and those that are read in both pictures."""
    lines, places = [], []
    for row in personal:
        old, new = _crop(before, row, MARGIN), _crop(after, row, MARGIN)
        ground = np.median(old, axis=(0, 1)).astype(np.uint8)
        in_original = len(lines)
        lines.append(_prepare(old, ground))
        if _black(_crop(after, row)).all():
            places.append((in_original, None))
            continue
        if not np.array_equal(old, new):
            # A black bar hides the letters beside it from Tesseract, though not from a person.
            lines.append(_prepare(np.where(_cover(old, new)[..., None], ground, new), ground))
        places.append((in_original, len(lines) - 1))
    texts = _tesseract(lines)
    legible, still_read = [], []
    for row, (in_original, in_copy) in zip(personal, places, strict=True):
        if _holds(texts[in_original], row["value"]):
            legible.append(row)
            if in_copy is not None and _holds(texts[in_copy], row["value"]):
                still_read.append(row)
    return legible, still_read


def _cover(old, new):
    """The columns that turned mostly black. A thin bar along a line leaves its letters alone."""
    turned = _black(new) & ~_black(old)
    return turned | (_black(new) & (turned.mean(axis=0) > 0.5))


def _prepare(pixels, ground):
    """Dark letters on white, at a size that suits Tesseract, without the frame of a field."""
    ink = np.abs(pixels.astype(int) - ground).max(axis=2)
    ink[(ink > 16).mean(axis=1) > 0.9] = 0
    ink[:, (ink > 16).mean(axis=0) > 0.9] = 0
    line = ImageOps.autocontrast(Image.fromarray((255 - ink).astype(np.uint8)))
    scale = max(LINE_HEIGHT / line.height, 1 if line.height > 2 * LINE_HEIGHT else 0)
    return ImageOps.expand(ImageOps.scale(line, scale, Image.Resampling.LANCZOS), 10, 255)


def _tesseract(lines):
    """The text of each picture. They go as the pages of one TIFF, because starting is slow."""
    if not lines:
        return []
    if not shutil.which("tesseract"):
        lacking("Tesseract is not installed")
    tiff = io.BytesIO()
    lines[0].save(tiff, "TIFF", save_all=True, append_images=lines[1:])
    command = ["tesseract", "-", "-", "--psm", "7", "-c", "tessedit_do_invert=0", "tsv"]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(
        command, input=tiff.getvalue(), env=environment, capture_output=True, check=True
    )
    texts = [""] * len(lines)
    for record in done.stdout.decode().splitlines()[1:]:
        _, page, *_, word = record.split("\t")
        texts[int(page) - 1] += word
    return texts


def _letters(text):
    """Without case, accents and punctuation, and with look-alikes made the same."""
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(str.maketrans("01i", "oll"))
    return "".join(filter(str.isalnum, plain))


def _holds(text, value):
    """Whether some stretch of the text is within a few edits of the value."""
    text, value = _letters(text), _letters(value)
    edits = [0] * (len(text) + 1)
    for count, wanted in enumerate(value, 1):
        last, edits = edits, [count]
        for at, seen in enumerate(text):
            edits.append(min(last[at] + (seen != wanted), last[at + 1] + 1, edits[at] + 1))
    return min(edits) <= SLIPS * len(value)
