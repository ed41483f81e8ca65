"""Encode a picture anew from its pixels alone.

No setting is taken from the original's encoder, and nothing is decided before the covers are on,
so the result can't depend on what they hide.
"""

import io
from collections.abc import Callable, Sequence
from typing import Any

from PIL import Image

from privacy_guard.media.picture.copying.paint import cover
from privacy_guard.media.picture.copying.strip_png import colour_chunks
from privacy_guard.media.picture.copying.unseen import clear_unseen
from privacy_guard.media.picture.decoding import colour
from privacy_guard.media.picture.decoding.decode import upright_turn
from privacy_guard.media.picture.decoding.hdr import Hdr
from privacy_guard.media.picture.decoding.intent import Intent, Profile
from privacy_guard.media.picture.formats import jpeg, png
from privacy_guard.media.picture.formats.icc import clean_profile
from privacy_guard.report import Box

BoxesByFrame = Callable[[int], Sequence[Box]]

_QUALITY = 92
_BLOCK = 16
_SUBFILE_TYPE, _REDUCED = 254, 1


def repaint(data: bytes, image: Image.Image, covers: BoxesByFrame) -> tuple[bytes, str]:
    """The new file and its format. `image` is `data`, opened, and is used up."""
    source, block = image.format, _block_size(data, image)
    options = _animation_options(image)
    indices = _shown_frames(image)
    frames, durations = [], []
    intent = Intent(data)
    is_hdr = isinstance(intent.profile(image), Hdr)
    for index in indices:
        image.seek(index)
        image.load()
        durations.append(image.info.get("duration", 0))
        frames.append(_painted(image, intent, covers(index), block, shared=len(indices) > 1))
    if all(
        frame.mode != "RGBA" or frame.getchannel("A").getextrema()[0] == 255 for frame in frames
    ):
        frames = [frame.convert("RGB") if frame.mode == "RGBA" else frame for frame in frames]
    is_photo = block > 1 and all(frame.mode == "RGB" for frame in frames)
    if len(frames) > 1:
        target = source if source in ("GIF", "PNG", "TIFF") else "WEBP"
        options |= {"save_all": True, "append_images": frames[1:]}
        if target != "TIFF":
            options["duration"] = durations[options.get("default_image", 0) :]
    else:
        fits_jpeg = is_photo and max(frames[0].size) <= jpeg.LONGEST_SIDE
        target, options = "JPEG" if fits_jpeg else "PNG", {}
    if target != "TIFF":  # There each page has its own.
        options["icc_profile"] = frames[0].info.get("icc_profile")
    buffer = io.BytesIO()
    frames[0].save(buffer, target, **options, **_settings(target, frames, is_photo))
    result = buffer.getvalue()
    if source == target == "PNG":
        header, *rest = png.split(result)[0]
        result = png.join([header, *colour_chunks(data, size_only=is_hdr), *rest])
    return result, target


def _block_size(data: bytes, image: Image.Image) -> int:
    """The side of the squares in which a lossy format codes pixels, or 1."""
    if image.format in ("JPEG", "MPO"):
        samplings = [max(across, down) for _, across, down, _ in getattr(image, "layer", [])]
        return {3: 48, 4: 32}.get(max(samplings, default=1), _BLOCK)
    is_lossy = (
        image.format in ("HEIF", "AVIF")
        or (image.format == "WEBP" and b"VP8 " in data and b"VP8L" not in data[:4096])
        or "jpeg" in str(image.info.get("compression"))
    )
    return _BLOCK if is_lossy else 1


def _shown_frames(image: Image.Image) -> list[int]:
    """A viewer shows only the main picture of a HEIC or a JPEG, and no thumbnail page of a TIFF."""
    if image.format in ("HEIF", "MPO"):
        return [image.tell()]
    indices = list(range(getattr(image, "n_frames", 1)))
    if image.format == "TIFF":
        for index in indices[1:]:
            image.seek(index)
            if image.getexif().get(_SUBFILE_TYPE) == _REDUCED:
                indices.remove(index)
    return indices


def _animation_options(image: Image.Image) -> dict[str, Any]:
    return {name: image.info[name] for name in ("loop", "default_image") if name in image.info}


def _painted(
    image: Image.Image, intent: Intent, covers: Sequence[Box], block: int, shared: bool
) -> Image.Image:
    """The current frame, upright, in RGB, RGBA or deep grey, with no `info` but its profile."""
    turn, profile = upright_turn(image), intent.profile(image)
    profile = profile if isinstance(profile, Hdr) else clean_profile(profile)
    image = intent.cropped(image)
    # Deep grey is scaled by its brightest pixel, which must not be a covered one.
    is_deep = image.mode in ("I", "F") or image.mode.startswith("I;16")
    frame = image if is_deep else colour.to_eight_bit(image)
    frame = frame.copy() if frame is image and (shared or image.readonly) else frame
    cover(frame, covers, turn, block)
    if frame.mode != "I;16" or shared or isinstance(profile, Hdr):
        frame, profile = _in_rgb(colour.to_eight_bit(frame), profile)
    clear_unseen(frame)
    frame = frame if turn is None else frame.transpose(turn)
    # A plain image over the same pixels: Pillow's writers copy tags and comments from a file's.
    frame = frame._new(frame.im)
    frame.info = {"icc_profile": profile} if profile else {}
    return frame


def _in_rgb(frame: Image.Image, profile: Profile) -> tuple[Image.Image, Profile]:
    is_rgb = profile is None or (isinstance(profile, bytes) and profile[16:20] == b"RGB ")
    if frame.mode in ("RGB", "RGBA") and is_rgb:
        return frame, profile
    has_alpha = frame.mode in ("LA", "RGBA")
    rgb = colour.to_srgb(frame.convert(frame.mode[:-1]) if has_alpha else frame, profile)
    if has_alpha:
        rgb.putalpha(frame.getchannel("A"))
    return rgb, None


def _settings(target: str, frames: list[Image.Image], is_photo: bool) -> dict[str, Any]:
    if target == "JPEG":
        return {"quality": _QUALITY}
    if target == "WEBP":
        return {"quality": _QUALITY} if is_photo else {"lossless": True, "exact": True, "method": 1}
    if target == "GIF":  # Each frame is whole, so the one before must not show through it.
        return {"disposal": 2 if any(frame.mode == "RGBA" for frame in frames) else 1}
    return {"compression": "tiff_adobe_deflate"} if target == "TIFF" else {}
