"""Rebuild a JPEG from the segments that a decoder needs. The compressed pixels stay as they are."""

import struct

from privacy_guard.media.picture.copying.digest import digest
from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import exif, jpeg
from privacy_guard.media.picture.formats.jpeg import Segment

_ARITHMETIC_CONDITIONS = 0xCC
_TABLES = {jpeg.HUFFMAN, jpeg.QUANTISATION, jpeg.RESTART_INTERVAL, _ARITHMETIC_CONDITIONS}
_PROFILE_PART = 65519
_PROBE = 16


def strip_jpeg(data: bytes, orientation: int, profile: bytes | None) -> bytes:
    segments, _ = jpeg.split(data)
    scans = [index for index, segment in enumerate(segments) if segment.marker == jpeg.SCAN]
    if not scans:
        raise ValueError("no scan")
    # Decoders refuse any of these that is longer than its content, so none can carry more.
    needed = _TABLES | jpeg.FRAME_HEADERS | {jpeg.SCAN}
    picture = [segment for segment in segments[: scans[-1] + 1] if segment.marker in needed]
    head = _colour_coding(segments[: scans[0]])
    if orientation != 1:
        head.append(Segment(jpeg.APP1, exif.PREFIX + exif.with_orientation(orientation)))
    return _without_slack(head + _profile_segments(profile or b"") + picture)


def _colour_coding(segments: list[Segment]) -> list[Segment]:
    """The two that tell a decoder whether the channels are RGB, YCbCr or inks, written anew."""
    kept = {}
    for marker, body, _ in segments:
        if marker == jpeg.JFIF and body.startswith(b"JFIF\0") and len(body) >= 14:
            kept[marker] = b"JFIF\0\1\1" + body[7:12] + b"\0\0"  # The resolution, no thumbnail.
        elif marker == jpeg.ADOBE and body.startswith(b"Adobe") and len(body) >= 12:
            kept[marker] = b"Adobe" + struct.pack(">HHHB", 100, 0, 0, body[11])
    return [Segment(marker, body) for marker, body in sorted(kept.items())]


def _profile_segments(profile: bytes) -> list[Segment]:
    parts = [profile[at : at + _PROFILE_PART] for at in range(0, len(profile), _PROFILE_PART)]
    return [
        Segment(jpeg.APP2, jpeg.PROFILE + bytes([number, len(parts)]) + part)
        for number, part in enumerate(parts, 1)
    ]


def _without_slack(segments: list[Segment]) -> bytes:
    """Cut off what follows the last block of pixels but precedes the end marker.

    Only a decoder knows where that block ends, so ask one: bytes that can be overwritten with no
    effect on the picture are not part of it.
    """
    *before, last = segments
    whole = jpeg.join(segments)
    expected = _pixels(whole)

    def ending(length: int, fill: bytes = b"") -> bytes:
        coded = bytes(last.coded[:length]) + fill * 4 * _PROBE
        return jpeg.join([*before, last._replace(coded=memoryview(coded))])

    def suffices(length: int) -> bool:
        return all(_pixels(ending(length, fill)) == expected for fill in (b"\xa7", b"\x1c", b""))

    low, high = 0, len(last.coded) - _PROBE
    if high <= 0 or not suffices(high):
        return whole
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if suffices(middle) else (middle + 1, high)
    return ending(high)


def _pixels(data: bytes) -> int | None:
    try:
        with open_image(data) as image:
            return digest(image)
    except OSError:
        return None
