"""The one decoder. Training and checking both see pictures through it."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageChops, UnidentifiedImageError

from privacy_guard.errors import UnreadableError
from privacy_guard.media import limits
from privacy_guard.media.picture.decoding import colour
from privacy_guard.media.picture.decoding.bare import without_metadata
from privacy_guard.media.picture.decoding.hdr import Hdr
from privacy_guard.media.picture.decoding.huge import reduced_heif
from privacy_guard.media.picture.decoding.intent import Intent, Profile

# Pictures shrink cheaply to no less than this on each side, and the last step is filtered.
_WORKING_SIDE = 336
_LONGEST_SIDE = 32768
# A HEIC is kept at no less than this on each side, which is enough to read any text in it.
_HUGE_SIDE = 4000
# A frame is new if some cell, smaller than a letter, changed by more than this, out of 255.
_FRAME_CHANGE = 12
_FRAME_CELL = 4
_SCREEN_FORMATS = ("PNG", "GIF", "BMP")
_PAGED_FORMATS = ("TIFF", "HEIF")
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP")
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
# Pillow warns of odd metadata in good pictures, and of sizes that we refuse ourselves.
warnings.filterwarnings("ignore", module=r"PIL\.")


@dataclass(frozen=True)
class Stored:
    """A frame as the file holds it: unturned, in its own colours, with its transparency."""

    pixels: Image.Image
    """In eight bits. Only those of a JPEG or a huge HEIC may be fewer than `size` says."""
    size: tuple[int, int]
    profile: Profile
    turn: Image.Transpose | None

    def view(self, side: int) -> Image.Image:
        """Upright, opaque sRGB, reduced to no less than `side` on each side."""
        # One factor keeps the proportions. The second term bounds a long, thin strip.
        factor = max(1, min(self.pixels.size) // side, max(self.pixels.size) // _LONGEST_SIDE)
        picture = colour.to_srgb(self.pixels.reduce(factor), self.profile)
        return picture if self.turn is None else picture.transpose(self.turn)


@dataclass(frozen=True)
class Frame:
    index: int
    stored: Stored
    side: int
    data: bytes = field(repr=False)
    """The whole file."""
    is_lossless: bool
    is_moment: bool

    @property
    def size(self) -> tuple[int, int]:
        return self.stored.size

    @cached_property
    def picture(self) -> Image.Image:
        """Upright, opaque sRGB, reduced to about the side that was asked for."""
        return self.stored.view(self.side)

    def sharp(self, side: int) -> Image.Image:
        """This is for shapes. An ICC profile is left out, since it costs more than decoding."""
        needed, stored = min(side, *self.size), self.stored
        if min(self.picture.size) >= needed:
            return self.picture
        if min(stored.pixels.size) < needed:  # A JPEG or a huge HEIC, which was decoded reduced.
            stored = frame_at(decode(self.data, side), self.index).stored
        is_hdr = isinstance(stored.profile, Hdr)
        return (stored if is_hdr else replace(stored, profile=None)).view(side)


def decode(data: bytes, side: int = _WORKING_SIDE) -> list[Frame]:
    """Every frame or page that differs from the one before. Raises `UnreadableError`."""
    try:
        return _distinct(_frames(data, side))
    except UnreadableError:
        raise
    except Exception as error:  # Decoders raise nearly every type on bad input.
        return _retry_bare(data, side, error)


def frame_at(frames: Sequence[Frame], index: int) -> Frame:
    """The one that stands for this frame of the file."""
    return next((frame for frame in reversed(frames) if frame.index <= index), frames[0])


def open_image(data: bytes) -> Image.Image:
    """Not yet decoded, and not yet held to the limits."""
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def frame_count(data: bytes) -> int:
    """0 if the file opens only without its metadata."""
    with suppress(Exception), open_image(data) as image:
        return int(getattr(image, "n_frames", 1))
    return 0


def pixels_to_hold(data: bytes) -> int:
    """About how many pixels `decode` would keep in memory, from the header. Raises if damaged."""
    with open_image(data) as image:
        image.draft(None, (_WORKING_SIDE, _WORKING_SIDE))
        return Intent(data).coded_pixels(image) * int(getattr(image, "n_frames", 1))


def _retry_bare(data: bytes, side: int, error: Exception) -> list[Frame]:
    if isinstance(error, Image.DecompressionBombError):
        raise _too_many_pixels() from error
    if isinstance(error, MemoryError):
        raise UnreadableError("no_memory_to_open") from error
    bare = without_metadata(data)
    if len(bare) < len(data):
        return decode(bare, side)
    if isinstance(error, UnidentifiedImageError):
        raise UnreadableError("picture_unknown") from error
    raise UnreadableError("picture_damaged") from error


def _frames(data: bytes, side: int) -> Iterator[Frame]:
    with open_image(data) as image:
        # The further pictures of a JPEG are gain maps, depth maps and previews.
        count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
        if count > limits.MAX_FRAMES:
            raise _too_long()
        is_lossless = image.format in _SCREEN_FORMATS
        is_moment = count > 1 and image.format not in _PAGED_FORMATS
        pixels, intent = 0, Intent(data)
        for index in range(count):
            image.seek(index)
            area = intent.coded_pixels(image)
            if area > limits.MAX_PIXELS:
                raise _too_many_pixels()
            pixels += area
            if pixels > limits.MAX_PIXELS_OF_ALL_FRAMES:
                raise _too_long()
            factor = min(image.size) // max(side, _HUGE_SIDE)
            if image.format == "HEIF" and factor > 1:
                reduced = reduced_heif(data, index, factor)
                stored = Stored(reduced, image.size, intent.profile(image), None)
            else:
                stored = _stored(image, intent, side, shared=count > 1)
            yield Frame(index, stored, side, data, is_lossless, is_moment)


def _stored(image: Image.Image, intent: Intent, side: int, shared: bool) -> Stored:
    """`shared` says that the next frame will be decoded into the same image."""
    size = image.size
    if image.format != "HEIF":  # That would decode its thumbnail, which need not match it.
        image.draft(None, (side, side))
    image.load()
    pixels = colour.to_eight_bit(intent.cropped(image))
    return Stored(
        pixels.copy() if shared and pixels is image else pixels,
        size if image.format in ("JPEG", "MPO") else pixels.size,  # A TIFF turns as it loads.
        intent.profile(image),
        upright_turn(image),
    )


def upright_turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken EXIF raises many types, and viewers show such pictures unturned.
        return None


def _distinct(frames: Iterator[Frame]) -> list[Frame]:
    kept = [frame := next(frames)]
    for frame in frames:
        if _change(kept[-1].stored, frame.stored) > _FRAME_CHANGE:
            held = sum(math.prod(each.stored.size) for each in (*kept, frame))
            if len(kept) == limits.MAX_DISTINCT_FRAMES or held > limits.MAX_PIXELS:
                raise _too_long()
            kept.append(frame)
    # An animation comes to rest on its last frame, so there the slightest change counts.
    if frame is not kept[-1] and frame.picture.tobytes() != kept[-1].picture.tobytes():
        kept.append(frame)
    return kept


def _change(before: Stored, after: Stored) -> int:
    if before.pixels.size != after.pixels.size:
        return 255
    cells = (each.pixels.reduce(_FRAME_CELL).convert("RGBA") for each in (before, after))
    return int(np.asarray(ImageChops.difference(*cells)).max())


def _too_many_pixels() -> UnreadableError:
    return UnreadableError("too_many_pixels", megapixels=limits.MAX_PIXELS // 10**6)


def _too_long() -> UnreadableError:
    return UnreadableError("too_many_frames")
