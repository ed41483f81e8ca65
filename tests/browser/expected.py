"""What the site should receive."""

import io

from PIL import Image

from tests import pictures
from tests.browser.website import Received
from tests.samples import copy_of

COPY = copy_of(pictures.encode(Image.new("RGB", (40, 30)), "PNG"), "copy.png", "image/png")
MEDIA_TYPES = {
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".pdf": "application/pdf",
    ".mp4": "video/mp4",
}


def sent(path, name=None):
    """What the site receives if a file goes through untouched."""
    media_type = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
    return Received(name or path.name, media_type, path.read_bytes())


def sent_copy(name=COPY.name):
    return Received(name, COPY.media_type, COPY.data)


def pixels(data):
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    return picture.size, picture.tobytes()
