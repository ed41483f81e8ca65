"""Does the crop of a HEIC or AVIF hide part of its picture, or only the padding of its codec?"""

from collections.abc import Callable, Iterator

import numpy as np
import pillow_heif
from PIL import Image

from privacy_guard.media import limits
from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import heif
from privacy_guard.media.picture.formats.heif import Crop

# Too thin to show anything. Encoders also fill up their last blocks, some with stray pixels.
_THIN, _BLOCK = 8, 16
# Wider padding is flat or repeats the edge, but for the noise of compression, out of 255.
_WIDEST_PADDING = 63
_NOISE_IN_PADDING, _NOISE = 32, 12
_RINGING = 4
_LINES_AT_ONCE = 256


def hides_part(data: bytes) -> bool:
    """Nothing is decoded unless a crop takes more than a few rows."""
    crops = [crop for crop in heif.read_layout(data).crops if _margins(crop)]
    if not crops:
        return False
    unseen, pixels = set(crops), 0
    try:
        for size, load in _pictures(heif.as_coded(data)):
            if matching := [crop for crop in crops if crop.whole == size]:
                pixels += size[0] * size[1] * len(matching)
                if pixels > limits.MAX_PIXELS_OF_ALL_FRAMES:
                    return True
                picture = load()
                if any(_has_detail(picture, *each) for crop in matching for each in _margins(crop)):
                    return True
                unseen.difference_update(matching)
    except Exception:  # Decoders raise nearly every type on bad input.
        return True
    # What no decoder hands over is judged by its width alone.
    return any(depth > _WIDEST_PADDING for crop in unseen for _, depth in _margins(crop))


def _margins(crop: Crop) -> list[tuple[int, int]]:
    """The side and depth of each that could hide something. Sides count clockwise from the left."""
    (width, height), (left, top, right, bottom) = crop
    ends = [
        0 if size % _BLOCK == 0 and size - end < _BLOCK else size - end
        for size, end in ((width, right), (height, bottom))
    ]
    return [(side, depth) for side, depth in enumerate([left, top, *ends]) if depth > _THIN]


def _pictures(data: bytes) -> Iterator[tuple[tuple[int, int], Callable[[], Image.Image]]]:
    """The size of each frame and thumbnail, and a way to decode it."""
    with open_image(data) as image:
        if image.format == "AVIF":
            for index in range(getattr(image, "n_frames", 1)):
                image.seek(index)
                yield image.size, lambda: image
            return
    for item in pillow_heif.open_heif(data):
        thumbnails = map(item.get_thumbnail, range(len(item.info["thumbnails"])))
        yield from ((each.size, each.to_pillow) for each in (item, *thumbnails))


def _has_detail(picture: Image.Image, side: int, depth: int) -> bool:
    """Whether any line that runs from the crop out to the edge changes on its way."""
    noise = _NOISE if depth > _WIDEST_PADDING else _NOISE_IN_PADDING
    across, along = picture.size if side % 2 == 0 else picture.size[::-1]
    near, far = (0, depth - _RINGING) if side < 2 else (across - depth + _RINGING, across)
    for start in range(0, along, _LINES_AT_ONCE):
        end = min(start + _LINES_AT_ONCE, along)
        box = (near, start, far, end) if side % 2 == 0 else (start, near, end, far)
        if np.ptp(np.asarray(picture.crop(box)), axis=1 - side % 2).max() > noise:
            return True
    return False
