"""Does a JPEG's scan go on past its last block? Decoders skip such bytes, whatever they hold.

Only a decoder knows where a block ends, so ask one: if the last byte can be changed with no effect
on the last block, it is not part of it. The same goes for each stretch between restart markers.
"""

import re
import struct
import zlib
from collections.abc import Iterable

from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import jpeg
from privacy_guard.media.picture.formats.jpeg import Segment

_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_MAX_STRETCHES = 1 << 16
# Bits for the decoder to go on with, once a changed bit has led it astray. Ones mean large values.
_NOISE = b"\x7d\xf7\xde\xfb" * 4


def may_have_slack(picture: list[Segment]) -> bool:
    """Also true where this test can't tell, as with several scans. `picture` ends with a scan."""
    *headers, scan = picture
    frame = jpeg.frame_of(picture)
    if not frame.ends_with(scan) or any(each.marker == jpeg.SCAN for each in headers):
        return True
    width, height = frame.unit
    columns, rows = -(-frame.width // width), -(-frame.height // height)
    intervals = [each.body for each in headers if each.marker == jpeg.RESTART_INTERVAL]
    total = columns * rows
    step = int.from_bytes(b"".join(intervals)) or total
    stretches = _RESTART.split(scan.coded, _MAX_STRETCHES)
    if len(stretches) != -(-total // step) or len(stretches) > _MAX_STRETCHES:
        return True
    if max(columns * width, rows * height) > jpeg.LONGEST_SIDE or not all(stretches):
        return True
    # The last blocks may lie outside the picture, so it is made large enough to show them.
    size = struct.pack(">HH", rows * height, columns * width)
    headers = [
        each._replace(body=each.body[:1] + size + each.body[5:])
        if each.marker in jpeg.FRAME_HEADERS
        else each
        for each in headers
    ]

    def last_blocks(coded: bytes | memoryview) -> list[int]:
        checksums = []
        with open_image(jpeg.join([*headers, scan._replace(coded=memoryview(coded))])) as image:
            for end in range(step, total + step, step):
                row, column = divmod(min(end, total) - 1, columns)
                # The rim is left out, since the colours of neighbours are smoothed into it.
                left, top = column * width + 1, row * height + 1
                inner = image.crop((left, top, left + width - 2, top + height - 2))
                checksums.append(zlib.crc32(inner.tobytes()))
        return checksums

    if _joined(stretches) != scan.coded:  # Markers out of turn make a decoder skip stretches.
        return True
    try:
        before, after = last_blocks(scan.coded), last_blocks(_joined(map(_spoiled, stretches)))
    except OSError:
        return True
    return any(first == second for first, second in zip(before, after, strict=True))


def _joined(stretches: Iterable[bytes]) -> bytes:
    parts = []
    for number, stretch in enumerate(stretches):
        parts += [stretch, bytes([0xFF, 0xD0 + number % 8])]
    return b"".join(parts[:-1])


def _spoiled(stretch: bytes) -> bytes:
    """With the first bit of its last byte inverted, since the other seven may be padding."""
    if stretch.endswith(b"\xff\0"):  # This is how a byte of 255 is written.
        stretch = stretch[:-1]
    return stretch[:-1] + bytes([~stretch[-1] & 0x80 | _NOISE[0]]) + _NOISE
