"""Camera RAW. Its metadata is read where it is built as a TIFF. Its picture is not."""

import struct
from typing import BinaryIO, NoReturn

from PIL import TiffImagePlugin

from privacy_guard.errors import UnreadableError
from privacy_guard.media.picture.picture import Picture

_NEW_SUBFILE_TYPE, _PHOTOMETRIC, _SUB_IFDS, _DNG_VERSION = 254, 262, 330, 50706
_SENSOR_DATA = (32803, 34892)  # Colour filter array, linear raw.
_MAX_DIRECTORIES = 16


class Raw(Picture):
    def views(self) -> NoReturn:
        raise UnreadableError("unsupported_raw")

    def preview(self, frame: int, side: int) -> NoReturn:
        self.views()


def is_tiff_raw(file: BinaryIO) -> bool:
    """Such a file would decode as a TIFF, but its first page is only a preview."""
    file.seek(0)
    try:
        directory = TiffImagePlugin.ImageFileDirectory_v2(file.read(8))
        offsets = [directory.next]
        for index in range(_MAX_DIRECTORIES):
            if index == len(offsets):
                break
            file.seek(offsets[index])
            directory.load(file)
            children = directory.get(_SUB_IFDS, ())
            is_preview = index == 0 and bool(children) and directory.get(_NEW_SUBFILE_TYPE) == 1
            if is_preview or _DNG_VERSION in directory:
                return True
            if directory.get(_PHOTOMETRIC) in _SENSOR_DATA:
                return True
            offsets.extend(children if isinstance(children, tuple) else [children])
    except SyntaxError, ValueError, TypeError, OSError, struct.error:
        pass  # Not TIFF, or broken: the decoder says which.
    return False
