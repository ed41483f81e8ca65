"""What a drop or the clipboard holds that can be checked."""

import os
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage

from privacy_guard.gui.widgets.listed_file import encoded
from privacy_guard.media.source import Source

_ENCODED_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif", "image/tiff")


def path_of(url: QUrl) -> Path:
    if sys.platform != "linux":
        return Path(url.toLocalFile())
    # There a name is any bytes, and Qt's own decoding would lose those that are not UTF-8.
    return Path(
        os.fsdecode(unquote_to_bytes(url.path(QUrl.ComponentFormattingOption.FullyEncoded)))
    )


def paths_in(data: QMimeData) -> list[Path]:
    """Local files only. A web address is never fetched."""
    return [path_of(url) for url in data.urls() if url.isLocalFile()]


def picture_in(data: QMimeData, name: str) -> Source | None:
    # Encoded bytes go to the worker as they are, so that no decoder runs in this process.
    for media_type in _ENCODED_TYPES:
        if content := bytes(data.data(media_type).data()):
            return Source(name, content)
    image = QImage(data.imageData()) if data.hasImage() and data.imageData() else QImage()
    return None if image.isNull() else Source(name, encoded(image, b"png"))
