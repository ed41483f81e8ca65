"""Choose between stripping a file and encoding it anew."""

import zlib
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from privacy_guard.errors import UnreadableError
from privacy_guard.media.picture.copying.digest import digest
from privacy_guard.media.picture.copying.repaint import BoxesByFrame, repaint
from privacy_guard.media.picture.copying.strip_jpeg import strip_jpeg
from privacy_guard.media.picture.copying.strip_png import strip_png
from privacy_guard.media.picture.copying.unseen import clear_unseen
from privacy_guard.media.picture.decoding import colour
from privacy_guard.media.picture.decoding.bare import without_metadata
from privacy_guard.media.picture.decoding.decode import UPRIGHT, open_image, upright_turn
from privacy_guard.media.picture.decoding.hdr import Hdr
from privacy_guard.media.picture.decoding.intent import Intent
from privacy_guard.media.picture.formats.icc import clean_profile

_STRIPPERS = {"JPEG": strip_jpeg, "PNG": strip_png}
_ORIENTATIONS = {turn: number for number, turn in UPRIGHT.items()}


class Cleaned(NamedTuple):
    data: bytes
    format: str
    """As Pillow names it."""
    re_encoded: bool


def clean(data: bytes, covers: BoxesByFrame) -> Cleaned:
    """`data` has passed `decode`, which holds the limits. Raises `UnreadableError`."""
    try:
        return _clean(data, covers)
    except MemoryError as error:
        raise UnreadableError("no_memory_to_copy") from error
    except Exception as error:  # Decoders raise nearly every type on bad input.
        bare = without_metadata(data)
        if len(bare) < len(data):
            return clean(bare, covers)
        raise UnreadableError("too_damaged_to_copy") from error


def _clean(data: bytes, covers: BoxesByFrame) -> Cleaned:
    with open_image(data) as image:
        format_name = "JPEG" if image.format == "MPO" else str(image.format)
        is_still = format_name == "JPEG" or getattr(image, "n_frames", 1) == 1
        # Many viewers and sites ignore the mark of HDR, and would show a stripped copy flat.
        is_hdr = isinstance(Intent(data).profile(image), Hdr)
        if format_name in _STRIPPERS and is_still and not is_hdr and not covers(0):
            stripped = _stripped(data, image, format_name)
            if stripped:
                return Cleaned(stripped, format_name, re_encoded=False)
        return Cleaned(*repaint(data, image, covers), re_encoded=True)


def _stripped(data: bytes, image: Image.Image, format_name: str) -> bytes | None:
    """None if pixels must change, or if the file is too odd to give the same ones when stripped."""
    image.load()
    if image.has_transparency_data and clear_unseen(colour.to_eight_bit(image).copy()):
        return None
    turn = upright_turn(image)
    orientation = 1 if turn is None else _ORIENTATIONS[turn]
    profile = clean_profile(image.info.get("icc_profile"))
    with suppress(ValueError, LookupError, OSError, zlib.error):
        stripped = _STRIPPERS[format_name](data, orientation, profile)
        with open_image(stripped) as copy:
            if _appearance(copy) == _appearance(image):
                return stripped
    return None


def _appearance(image: Image.Image) -> tuple[int, object]:
    return digest(image), image.info.get("transparency")
