"""What a drop or the clipboard holds that can be checked."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from privacy_guard.checking.jobs import Item
from privacy_guard.gui.entry import encoded

_ENCODED_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif", "image/tiff")


def paths_in(data: QMimeData) -> list[Path]:
    """Local files only. A web address is never fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def picture_in(data: QMimeData, name: str) -> Item | None:
    # Encoded bytes go to the worker as they are, so that no decoder runs in this process.
    for media_type in _ENCODED_TYPES:
        if content := bytes(data.data(media_type).data()):
            return Item(name, content)
    image = QImage(data.imageData()) if data.hasImage() and data.imageData() else QImage()
    return None if image.isNull() else Item(name, encoded(image, b"png"))
