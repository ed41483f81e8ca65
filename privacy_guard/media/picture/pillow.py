"""A Pillow image that a caller of the API hands over, as the bytes of a file."""

import io
import struct

from PIL import ExifTags, Image, TiffImagePlugin

from privacy_guard.errors import UnreadableError

_XMP, _PHOTOSHOP = 700, 34377
_PHOTOSHOP_EXIF = b"8BIM\x04\x22\0\0"


def file_bytes(image: Image.Image) -> bytes:
    """With its metadata. Once loaded, an image is its current frame alone, as `save` writes it."""
    if not isinstance(image, Image.Image):
        raise TypeError(f"Give a path, bytes or a Pillow image, not {type(image).__name__}.")
    try:
        return _encoded(image)
    except Exception as error:  # Decoders raise nearly every type on bad input.
        raise UnreadableError("image_unreadable", cause=error) from error


def _encoded(image: Image.Image) -> bytes:
    file = getattr(image, "fp", None)
    if file and getattr(image, "tile", None):  # Not loaded yet, so the file is all there is to it.
        file.seek(0)
        return bytes(file.read())

    # An uncompressed TIFF is the quickest to write and read.
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    exif = image.getexif()
    tags[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation, 1)
    # In Photoshop's tag EXIF travels unparsed. Pillow fails to write many a camera's own.
    if block := image.info.get("exif") or (exif and exif.tobytes()):
        tags[_PHOTOSHOP] = _PHOTOSHOP_EXIF + struct.pack(">I", len(block)) + block
    if xmp := image.info.get("xmp"):
        tags[_XMP] = xmp
    opaque = "RGB" if image.mode == "HSV" else image.mode  # TIFF has no HSV.
    plain = image.convert("RGBA" if image.has_transparency_data else opaque)
    plain.info, buffer = {}, io.BytesIO()
    plain.save(buffer, "TIFF", tiffinfo=tags, icc_profile=image.info.get("icc_profile"))
    return buffer.getvalue()
