"""List what a file holds beside its picture."""

from collections.abc import Iterable

from privacy_guard.media.picture.formats import xmp
from privacy_guard.media.picture.formats.exif import Directory
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.media.remarks import Field, Remarks
from privacy_guard.messages import Message
from privacy_guard.report import Finding, FindingKind

_DATES = {0x0132, 0x9003, 0x9004}
_CAMERA = {0x010F, 0x0110, 0x927C, 0xA434}
_COMMENTS = {0x010E, 0x9286, 0x9C9B, 0x9C9C, 0x9C9E, 0x9C9F}
_THUMBNAIL = 0x0201
# The orientation and colour profile, and how a TIFF lays out its pixels.
_STRUCTURE = {254, 256, 257, 258, 259, 262, 266, 273, 274, 277, 278, 279, 282, 283, 284, 296}
_STRUCTURE |= {317, 320, 338, 339, 34675}


def inventory(extras: Extras, findings: Iterable[Finding], remarks: Remarks) -> list[Message]:
    """A safe copy's is empty."""
    kinds, hidden = set(), []
    for finding in findings:
        kinds.add(finding.kind)
        if finding.kind is FindingKind.HIDDEN_CONTENT:
            hidden.append(finding.detail.code)
    directories = [each for exif in extras.exif for each in (*exif.pages, *exif.details, *exif.gps)]
    tags = {tag for directory in directories for tag in directory.entries} - _STRUCTURE

    def in_xmp(*names: str) -> bool:
        return any(xmp.values(packet, *names) for packet in extras.xmp)

    fields = {remark.where for remark in remarks.items}
    has_thumbnail = _THUMBNAIL in tags or extras.thumbnails or extras.thumbnail_pages
    held = {
        "location": FindingKind.LOCATION in kinds,
        "date_and_time": tags & _DATES or in_xmp("CreateDate", "DateCreated", "DateTimeOriginal"),
        "camera_details": tags & _CAMERA or FindingKind.CAMERA in kinds,
        "comments": extras.comments
        or any(map(_has_comment, directories))
        or Field.CAPTION in fields,
        "tagged_people": Field.PEOPLE in fields,
        "contact_details": Field.CONTACT in fields,
        "thumbnail": has_thumbnail and "revealing_thumbnail" not in hidden,
        "content_credentials": extras.credentials.is_present,
        **dict.fromkeys(hidden, True),
        "other_metadata": (
            tags - _DATES - _CAMERA
            or extras.xmp
            or extras.other
            or extras.listed
            or (any(extras.trailer) and not hidden)
        ),
    }
    return [Message(code) for code, is_held in held.items() if is_held]


def _has_comment(directory: Directory) -> bool:
    """Cameras fill these with blanks."""
    return any(directory.raw(tag).removeprefix(b"ASCII").strip(b"\0 ") for tag in _COMMENTS)
