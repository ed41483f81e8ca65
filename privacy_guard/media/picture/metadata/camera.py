"""What ties a picture to one camera or its owner. This is noted, and does not warn."""

from collections.abc import Iterator

from privacy_guard.media.picture.formats import c2pa, exif, xmp
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.messages import Message
from privacy_guard.report import Finding, FindingKind

# The body's, the lens's and DNG's; the camera's owner, the artist, and the author in Windows.
_SERIAL_TAGS, _OWNER_TAGS = (0xA431, 0xA435, 0xC62F), (0xA430, 0x013B, 0x9C9D)
_SERIAL_NAMES = ("SerialNumber", "BodySerialNumber", "LensSerialNumber", "CameraSerialNumber")
_OWNER_NAMES = ("OwnerName", "CameraOwnerName", "Artist", "creator")
_NIKON_SERIAL, _CANON_SERIAL, _CANON_OWNER = 0x1D, 0x0C, 0x09


def find_camera(extras: Extras) -> list[Finding]:
    """The values are not shown: that they are there is all a person needs to know."""
    held = {what for what, value in _values(extras) if _is_filled_in(value)}
    if not held:
        return []
    code = held.pop() if len(held) == 1 else "serial_number_and_owner_name"
    return [Finding(FindingKind.CAMERA, warn=False, detail=Message(code))]


def _values(extras: Extras) -> Iterator[tuple[str, bytes]]:
    for block in extras.exif:
        for directory in (block.pages[0], *block.details):
            yield from (("serial_number", directory.raw(tag)) for tag in _SERIAL_TAGS)
            yield from (("owner_name", directory.raw(tag)) for tag in _OWNER_TAGS)
            if note := directory.raw(exif.MAKER_NOTE):
                yield from _in_maker_note(note, block)
    for what, names in (("serial_number", _SERIAL_NAMES), ("owner_name", _OWNER_NAMES)):
        values = [value for packet in extras.xmp for value in xmp.values(packet, *names)]
        for record in extras.credentials.records:
            values += [c2pa.text(record, name) for name in names]
        yield from ((what, value.encode(errors="replace")) for value in values)
    yield "owner_name", extras.comment("author")


def _in_maker_note(note: bytes, block: exif.Exif) -> Iterator[tuple[str, bytes]]:
    if note.startswith(b"Nikon\0"):
        yield "serial_number", exif.read(note).pages[0].raw(_NIKON_SERIAL)
    elif block.pages[0].text(exif.MAKE) == "Canon":
        directory, _ = exif.directory_at(block.data, block.data.find(note))
        yield "serial_number", str(directory.integer(_CANON_SERIAL)).encode()
        yield "owner_name", directory.raw(_CANON_OWNER).partition(b"\0")[0]


def _is_filled_in(value: bytes) -> bool:
    return value.strip(b"\0 0-").lower() not in (b"", b"unknown", b"none", b"n/a")
