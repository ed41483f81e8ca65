"""Blank what lies under transparent pixels."""

from PIL import Image

from privacy_guard.media.picture.metadata.transparent import (
    FAINT,
    hides_content,
    is_flat,
    unseen_mask,
)


def clear_unseen(image: Image.Image) -> bool:
    """Changes `image`, and says whether it had to: a single flat colour hides nothing."""
    if image.mode not in ("RGBA", "LA"):
        return False
    mask = unseen_mask(image, FAINT if hides_content(image) else 0)
    was_flat = is_flat(image, mask)
    image.paste(0, mask=mask)
    return not was_flat
