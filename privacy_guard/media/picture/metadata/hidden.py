"""Pictures, and parts of pictures, that a file holds but a viewer does not show."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from privacy_guard.media.picture.decoding.decode import Frame
from privacy_guard.media.picture.formats import exif, jpeg, xmp
from privacy_guard.media.picture.metadata import leftovers
from privacy_guard.media.picture.metadata.cut_off import hides_part
from privacy_guard.media.picture.metadata.embedded import (
    Embedded,
    pictures_in,
    plain_thumbnails,
    small_picture,
)
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.media.picture.metadata.likeness import Likeness
from privacy_guard.media.picture.metadata.transparent import hides_content
from privacy_guard.messages import Message
from privacy_guard.report import Finding, FindingKind

_GAIN_MAP_MARKS = (b"hdr-gain-map", b"hdrgainmap", b"HDRGainMap", b"urn:iso:std:iso:ts:21496")
_DEPTH_MARKS = (b"Depth", b"depth", b"disparity", b"matte", b"Confidence")
_MPF_STEREO, _MPF_GAIN_MAP = 0x020002, 0x050000
# Content Credentials have one or two for each time that the picture was signed.
_MAX_THUMBNAILS = 32
_GREY = 6


def find_hidden(
    data: bytes, extras: Extras, appended: Sequence[Embedded], frames: Sequence[Frame]
) -> list[Finding]:
    """`appended` are the whole pictures in the trailer."""
    likenesses = [Likeness(frame) for frame in frames if frame.index not in extras.thumbnail_pages]
    pages = [frame.picture for frame in frames if frame.index in extras.thumbnail_pages]
    found = [_note(name) for name in sorted(extras.parts)]
    for count, thumbnail in enumerate(itertools.chain(pages, _thumbnails(data, extras))):
        if all(likeness.shows_more(thumbnail) for likeness in likenesses):
            found.append(_warning("revealing_thumbnail"))
            break
        if count == _MAX_THUMBNAILS:
            break
    if hides_part(data):
        found.append(_warning("outside_crop"))
    if any(b"GDepth:Data" in packet for packet in extras.xmp):
        found.append(_note("depth_map"))
    found += [_judge_appended(each, extras, likenesses[0]) for each in appended]
    found += _judge_rest(data, extras.trailer, appended)
    found = list(dict.fromkeys(found))
    for frame in frames:
        if hides_content(frame.stored.pixels):
            return [*found, _warning("under_transparency", frame.index)]
    return found


def _note(code: str) -> Finding:
    return Finding(FindingKind.HIDDEN_CONTENT, warn=False, detail=Message(code))


def _warning(code: str, frame: int = 0) -> Finding:
    return Finding(FindingKind.HIDDEN_CONTENT, warn=True, detail=Message(code), frame=frame)


def _thumbnails(data: bytes, extras: Extras) -> Iterator[Image.Image]:
    yield from extras.thumbnails
    blocks = [*dict.fromkeys(extras.credentials.blocks), *extras.other]
    for block in extras.exif:
        # A TIFF is one big block, whose pages have been decoded as frames.
        if data.startswith(exif.MAGIC):
            blocks += [directory.raw(exif.MAKER_NOTE) for directory in block.details]
        else:
            blocks.append(block.data[4:])
            yield from plain_thumbnails(block)
    for other in blocks:
        yield from (each.picture for each in pictures_in(other))
    for packet in extras.xmp:
        for name, encoded in xmp.pictures(packet):
            if not any(mark in name for mark in _DEPTH_MARKS) and (small := small_picture(encoded)):
                yield small


def _judge_appended(other: Embedded, extras: Extras, likeness: Likeness) -> Finding:
    """A map that outlived a crop has the old shape, and shows what was cut off."""
    head, listed_as = other.data[:8192], extras.listed.get(len(other.data))
    has_shape = likeness.has_shape_of(other.picture)
    if has_shape and (listed_as == _MPF_GAIN_MAP or any(m in head for m in _GAIN_MAP_MARKS)):
        return _note("gain_map")
    if has_shape and _is_grey(other.picture) and _may_have_maps(extras):
        return _note("depth_map")
    if has_shape and listed_as == _MPF_STEREO:
        return _note("stereo_view")
    if likeness.shows_more(other.picture):
        return _warning("appended_picture")
    return _note("same_preview")


def _is_grey(picture: Image.Image) -> bool:
    return bool(np.ptp(np.asarray(picture.reduce(4)), axis=2).max() <= _GREY)


def _may_have_maps(extras: Extras) -> bool:
    """Many phones add a map with no label, so only a file from no camera at all is ruled out."""
    return bool(
        extras.listed
        or leftovers.is_makers(extras.trailer)
        or any(block.pages[0].text(exif.MAKE) for block in extras.exif)
        or any(mark in packet for packet in extras.xmp for mark in _DEPTH_MARKS + _GAIN_MAP_MARKS)
    )


def _judge_rest(data: bytes, trailer: bytes, appended: Sequence[Embedded]) -> Iterator[Finding]:
    clip = leftovers.clip_start(trailer)
    if clip is not None:
        yield _note("motion_clip")
    makers_add_data = (
        data.startswith((jpeg.MAGIC, *exif.MAGIC))
        or leftovers.is_makers(trailer)
        or trailer[4:8] == b"mpvd"
    )
    starts = [0, *(each.start + len(each.data) for each in appended)]
    for start, end in zip(starts, [*(each.start for each in appended), len(trailer)], strict=True):
        rest = trailer[start : end if clip is None else min(end, clip)]
        if leftovers.is_attachment(rest):
            yield _warning("appended_file")
        elif leftovers.is_remains(rest, makers_add_data):
            yield _warning("earlier_version")
        elif clip is None and not leftovers.is_padding(rest):
            yield _note("appended_data")
