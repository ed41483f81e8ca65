"""From any of Pillow's modes to the 8-bit sRGB that a viewer would show."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image, ImageCms

from privacy_guard.media.picture.decoding.backdrop import backdrop
from privacy_guard.media.picture.decoding.hdr import Hdr, tone_mapped


def to_eight_bit(image: Image.Image) -> Image.Image:
    """A mode that can be resampled: L, LA, RGB, RGBA or CMYK."""
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return _scale_grey(image)
    if image.has_transparency_data:
        return image if image.mode in ("LA", "RGBA") else image.convert("RGBA")
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _scale_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns these pictures white."""
    values = np.nan_to_num(np.asarray(image), posinf=0, neginf=0)
    low, high = min(float(values.min()), 0.0), float(values.max())
    # Scanners and medical devices keep 10 to 14 bits in 16. A viewer would brighten those.
    depths = (1, 255, 1023, 4095, 65535)
    full = next((depth for depth in depths if high <= depth), high)
    scaled = (values.astype(np.float32) - low) * (255 / (full - low)) + 0.5
    return Image.fromarray(scaled.astype(np.uint8))


def to_srgb(image: Image.Image, profile: object) -> Image.Image:
    """Apply the embedded colour profile, and lay what is transparent on a backdrop."""
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    colours = image if alpha is None else image.convert(image.mode[:-1])
    if isinstance(profile, Hdr):
        rgb = tone_mapped(colours, profile)
    else:
        transform = _transform(profile, colours.mode) if isinstance(profile, bytes) else None
        rgb = transform.apply(colours) if transform else colours.convert("RGB")
    if alpha is None:
        return rgb
    grey = backdrop(rgb.convert("L"), alpha)
    return Image.composite(rgb, Image.new("RGB", rgb.size, (grey, grey, grey)), alpha)


@lru_cache(maxsize=8)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except OSError, ImageCms.PyCMSError:
        return None  # Viewers, too, ignore a profile that is broken or made for another mode.
