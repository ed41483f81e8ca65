"""Blank what lies under transparent pixels."""

from PIL import Image

from privacy_guard.findings.transparent import FAINT, hides_content


def clear_unseen(image: Image.Image) -> bool:
    """Changes `image`, and says whether it had to: a single flat colour hides nothing."""
    if image.mode not in ("RGBA", "LA"):
        return False
    level = FAINT if hides_content(image) else 0
    unseen = image.getchannel("A").point(lambda alpha: 255 * (alpha <= level))
    counts = image.histogram(unseen)
    is_flat = all(counts[at : at + 256].count(0) >= 255 for at in range(0, len(counts), 256))
    image.paste(0, mask=unseen)
    return not is_flat
