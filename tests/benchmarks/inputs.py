"""The benchmark's pictures. The product keeps no results, so a repeated file is checked anew."""

import numpy as np
from PIL import Image

from tests import pictures
from tests.findings import drawn

KINDS = {
    "0.3 MP JPEG": ((640, 480), "jpg"),
    "12 MP JPEG": ((4032, 3024), "jpg"),
    "48 MP JPEG": ((8064, 6048), "jpg"),
    "12 MP HEIC": ((4032, 3024), "heic"),
    "4K screenshot": ((3840, 2160), "png"),
}


def photo(size, suffix, folder):
    path = folder / f"{size[0]}.{suffix}"
    if suffix == "png":
        return pictures.save(_desktop(size), path)
    # Sensor-like grain, so that the enlarged photograph is no easier to decode than a phone's.
    image = pictures.temple().resize(size, Image.Resampling.BICUBIC)
    grain = np.random.default_rng(0).normal(0, 4, (size[1], size[0], 1)).astype(np.int16)
    image = Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8))
    image.save(path, quality=50 if suffix == "heic" else 92)
    return path


def _desktop(size):
    """A window with 24 lines of text, beside a photo."""
    lines = [f"Row {n}: the agenda for the spring meeting is ready to read" for n in range(24)]
    image = Image.new("RGB", size, "#36485c")
    image.paste(drawn.screen(*lines, size=(1800, 1700), letters=28), (160, 200))
    image.paste(pictures.temple().resize((1500, 1000)), (2140, 200))
    return image
