"""Shrink a huge HEIC on its way out of the decoder, so that it is held in full only once."""

import pillow_heif
from PIL import Image

_BAND = 64


def reduced_heif(data: bytes, index: int, factor: int) -> Image.Image:
    """Pillow would first make a copy of its own, at four bytes a pixel."""
    source = pillow_heif.open_heif(data, remove_stride=False)[index]
    rows, stride = memoryview(source.data), source.stride
    width, height = source.size
    reduced = Image.new(source.mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, _BAND * factor):
        size = (width, min(_BAND * factor, height - top))
        part = rows[top * stride : (top + size[1]) * stride]
        band = Image.frombytes(source.mode, size, part, "raw", source.mode, stride)
        reduced.paste(band.reduce(factor), (0, top // factor))
    return reduced
