"""Tell what the bytes after a picture's end are, when they are not a whole picture."""

import re
import zlib

from privacy_guard.media.picture.formats import jpeg

_CLIP = re.compile(rb"ftyp(?<=\0\0\0.ftyp)(?!hei|mif1|avi)[\w ]{4}", re.DOTALL)
_ATTACHMENTS = (b"PK\3\4", b"Rar!\x1a\7", b"7z\xbc\xaf\x27\x1c", b"%PDF-")
_MAKER_ENDINGS = (b"SEFT", b"QDIOBS")
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_NOT_IN_SCAN = re.compile(rb"\xff[^\0\xc4\xd0-\xd7\xd9\xda]")
_SAMPLE = 4096
_TOO_SHORT, _LONG = 64, 1024


def clip_start(trailer: bytes) -> int | None:
    match = _CLIP.search(trailer)
    return match.start() - 4 if match else None


def is_makers(trailer: bytes) -> bool:
    """Samsung adds one to screenshots too."""
    return trailer.endswith(_MAKER_ENDINGS) or b"sefd" in trailer[:8]


def is_padding(rest: bytes) -> bool:
    return not rest.strip(b"\0\xff\r\n ")


def is_attachment(rest: bytes) -> bool:
    return rest.lstrip(b"\0\r\n ").startswith(_ATTACHMENTS)


def is_remains(rest: bytes, makers_add_data: bool) -> bool:
    """The end of a longer file, over which this one was saved without cutting it short."""
    rest = rest.strip(b"\0")
    if len(rest) < _TOO_SHORT:
        return False
    if _PNG_END in rest or b"IDAT" in rest[: 2 * 65536]:
        return True
    first_end, last_end = rest.find(jpeg.END), rest.rfind(jpeg.END)
    if first_end >= _TOO_SHORT and _is_scan(rest[: min(first_end, _SAMPLE)]):
        return True
    if last_end >= _TOO_SHORT and _is_scan(rest[max(0, last_end - _SAMPLE) : last_end]):
        return True
    if len(rest) >= _SAMPLE and _is_scan(rest[:_SAMPLE]) and _is_dense(rest[:_SAMPLE]):
        return True
    # Other formats have no mark to know their remains by, but nothing else belongs there.
    return not makers_add_data and len(rest) >= _LONG and not rest.isascii()


def _is_scan(sample: bytes) -> bool:
    """In a JPEG's compressed pixels a byte of 255 is nearly always followed by 0."""
    return len(_NOT_IN_SCAN.findall(sample)) * 8 <= sample.count(b"\xff\0")


def _is_dense(sample: bytes) -> bool:
    return sample.count(b"\xff\0") >= 4 and len(zlib.compress(sample, 1)) > 0.9 * len(sample)
