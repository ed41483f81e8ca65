"""How much of each labelled face and plate a copy fills."""

import io
from collections import defaultdict

import numpy as np
from PIL import Image

from tests.tables import rows

LEAST_WIDTH, FILLED = 24, 0.7


def labelled(data):
    """For each file, the kind and the box in pixels of each thing that is wide enough to count."""
    boxes = defaultdict(list)
    for row in rows(data / "regions" / "boxes.csv"):
        box = [int(row[edge]) for edge in ("left", "top", "right", "bottom")]
        if box[2] - box[0] >= LEAST_WIDTH:
            boxes[data / "regions" / row["file"]].append((row["kind"], box))
    return dict(sorted(boxes.items()))


def filled_share(file, copy, box):
    """Told from the pixels, and not from the covers that the copy claims."""
    before, after = (
        np.asarray(Image.open(each).convert("RGB").crop(box)).max(axis=2) <= 8
        for each in (file, io.BytesIO(copy.data))
    )
    return float(after[~before].mean())
