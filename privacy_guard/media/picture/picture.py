"""The medium for still and animated pictures."""

import io
import zlib
from collections.abc import Sequence
from typing import BinaryIO

from PIL import Image

from privacy_guard.errors import UnreadableError
from privacy_guard.media.limits import MAX_BYTES
from privacy_guard.media.medium import Copy, Metadata
from privacy_guard.media.picture.copying.copy import clean
from privacy_guard.media.picture.copying.paint import inside_picture
from privacy_guard.media.picture.decoding.decode import (
    Frame,
    decode,
    frame_at,
    frame_count,
    pixels_to_hold,
)
from privacy_guard.media.picture.metadata.camera import find_camera
from privacy_guard.media.picture.metadata.embedded import pictures_in
from privacy_guard.media.picture.metadata.extras import read_extras
from privacy_guard.media.picture.metadata.hidden import find_hidden
from privacy_guard.media.picture.metadata.inventory import inventory
from privacy_guard.media.picture.metadata.location import find_location
from privacy_guard.media.picture.metadata.written import find_remarks
from privacy_guard.messages import Message
from privacy_guard.report import Box, Cover, Finding

_SUFFIXES = {"JPEG": ".jpg", "PNG": ".png", "GIF": ".gif", "WEBP": ".webp", "TIFF": ".tiff"}


class Picture:
    """Its decoders need every byte. It reads them once, so all parts of a check see the same."""

    def __init__(self, file: BinaryIO) -> None:
        if (size := file.seek(0, io.SEEK_END)) > MAX_BYTES:
            raise UnreadableError("file_too_large", megabytes=MAX_BYTES >> 20)
        file.seek(0)
        self._data = file.read(size)
        self.checksum = zlib.crc32(self._data)
        self._extras = read_extras(self._data)
        self._appended = list(pictures_in(self._extras.trailer))
        self._frames: list[Frame] = []
        self._hidden: list[Finding] | None = None

    def metadata(self) -> Metadata:
        # A tool that removes the position from the picture may leave it in one that it holds.
        held = [*(each.data for each in self._appended), *self._extras.credentials.files]
        places = [self._extras, *map(read_extras, held)]
        remarks = find_remarks(places)
        findings = [*find_location(places, remarks), *find_camera(self._extras)]
        return Metadata(findings, self._extras.is_complete, remarks)

    def pixels_to_hold(self) -> int:
        return pixels_to_hold(self._data)

    def views(self) -> list[Frame]:
        self._frames = self._frames or decode(self._data)
        return self._frames

    def preview(self, frame: int, side: int) -> Image.Image:
        return frame_at(decode(self._data, side), frame).picture

    def hidden(self) -> list[Finding]:
        if self._hidden is None:
            self._hidden = find_hidden(self._data, self._extras, self._appended, self.views())
        return self._hidden

    def inventory(self) -> list[Message]:
        metadata = self.metadata()
        return inventory(self._extras, [*metadata.findings, *self.hidden()], metadata.remarks)

    def copy(self, covers: Sequence[Cover]) -> Copy:
        views = self.views()  # Decoding holds the file to the limits.
        covers = inside_picture(covers)

        def boxes_in(index: int) -> list[Box]:
            view = frame_at(views, index)
            return [c.box for c in covers if c.frame is None or frame_at(views, c.frame) is view]

        data, format_name, re_encoded = clean(self._data, boxes_in)
        media_type = f"image/{format_name.lower()}"
        keeps_frames = len(views) == 1 or frame_count(data) == frame_count(self._data)
        # A face that is covered in each of fifty frames is one area.
        in_each = [len(boxes_in(view.index)) for view in views if view.is_moment]
        areas = max(in_each, default=len(covers))
        return Copy(data, media_type, _SUFFIXES[format_name], re_encoded, areas, keeps_frames)
