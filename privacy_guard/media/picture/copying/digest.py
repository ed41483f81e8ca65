"""Tell whether two decoded pictures are the same, without holding both."""

import zlib

from PIL import Image

_ROWS = 256


def digest(image: Image.Image) -> int:
    checksum = zlib.crc32(repr((image.mode, image.size, image.getpalette())).encode())
    for top in range(0, image.height, _ROWS):
        band = image.crop((0, top, image.width, min(top + _ROWS, image.height)))
        checksum = zlib.crc32(band.tobytes(), checksum)
    return checksum
