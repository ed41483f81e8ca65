"""Rebuild a JPEG from what a decoder needs, with no loss."""

import struct

from privacy_guard.media.picture.copying.jpeg_tables import is_ordinary, without_unused_tables
from privacy_guard.media.picture.copying.repack import repacked
from privacy_guard.media.picture.copying.slack import may_have_slack
from privacy_guard.media.picture.formats import exif, jpeg
from privacy_guard.media.picture.formats.jpeg import Segment

_PROFILE_PART = 65519


def strip_jpeg(data: bytes, orientation: int, profile: bytes | None) -> bytes:
    segments, _ = jpeg.split(data)
    first_scan = [each.marker for each in segments].index(jpeg.SCAN)
    head = _colour_coding(segments[:first_scan])
    picture = _picture(segments)
    # A camera's single scan is quickly shown to hold only pixels. Any other is packed anew.
    if not all(map(is_ordinary, picture)) or may_have_slack(picture):
        picture = _picture(jpeg.split(repacked(jpeg.join(head + picture)))[0])
    if orientation != 1:
        head.append(Segment(jpeg.APP1, exif.PREFIX + exif.with_orientation(orientation)))
    return jpeg.join(head + _profile_segments(profile or b"") + picture)


def _picture(segments: list[Segment]) -> list[Segment]:
    """The frame header, the scans that a decoder reads, and their tables."""
    needed = jpeg.TABLES | jpeg.FRAME_HEADERS | {jpeg.SCAN}
    kept = [each for each in segments if each.marker in needed]
    frame = jpeg.frame_of(kept)
    scans = [index for index, each in enumerate(kept) if each.marker == jpeg.SCAN]
    last = scans[0] if frame.ends_with(kept[scans[0]]) else scans[-1]
    return without_unused_tables(kept[: last + 1], frame)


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
