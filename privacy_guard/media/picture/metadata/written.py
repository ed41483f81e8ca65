"""What people and programs have written into a picture's metadata. A camera's settings are not."""

import re
from collections.abc import Iterable, Iterator

from privacy_guard.media.picture.formats import exif, iptc, xmp
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.media.remarks import Field, Remark, Remarks, decoded, gather
from privacy_guard.report import FindingKind

_USER_COMMENT, _WINDOWS = 0x9286, range(0x9C9B, 0x9CA0)
_EXIF = {
    **dict.fromkeys([0x010D, 0x010E, 0x011D, _USER_COMMENT, 0xA436, *_WINDOWS], Field.CAPTION),
    **dict.fromkeys([0x013B, 0x8298, 0xA430, 0xA437, 0xA438, 0x9C9D], Field.AUTHOR),
    0x9C9E: Field.KEYWORDS,
}
_IPTC = {
    **dict.fromkeys([5, 26, 27, 40, 90, 92, 103, 105, 120, 121], Field.CAPTION),
    **dict.fromkeys([20, 25], Field.KEYWORDS),
    **dict.fromkeys([80, 85, 110, 115, 116, 122], Field.AUTHOR),
    118: Field.CONTACT,
}
# XMP's properties and PNG's keywords, in lower case.
_NAMES = {
    Field.CAPTION: "description title caption comment comments usercomment imagedescription notes "
    "headline instructions label nickname event location sublocation locationname city "
    "alttextaccessibility extdescraccessibility",
    Field.KEYWORDS: "subject keywords hierarchicalsubject tagslist lastkeywordxmp catalogsets",
    Field.AUTHOR: "creator author artist rights copyright credit ownername cameraownername "
    "captionwriter creatorname copyrightownername imagecreatorname licensorname",
    Field.PEOPLE: "personinimage personname persondisplayname people",
    Field.CONTACT: "ciadrextadr ciadrcity ciadrpcode ciemailwork citelwork ciurlwork "
    "licensoremail licensortelephone1 licensorstreetaddress",
}
_FIELDS = {name: where for where, names in _NAMES.items() for name in names.split()}
_KINDS = {
    **dict.fromkeys(["ciadrextadr", "licensorstreetaddress"], FindingKind.ADDRESS),
    **dict.fromkeys(["ciemailwork", "licensoremail"], FindingKind.EMAIL),
    **dict.fromkeys(["citelwork", "licensortelephone1"], FindingKind.PHONE),
}
_REGION_NAME = "mwg-rs:name"
_LONG = 10_000
# These are read only if they hold more than a name: "Max" is not meant in "iPhone 13 Pro Max".
_TECHNICAL = re.compile(
    r"^(?:xmlns|xml|rdf|x|crs|crd|crlcp|stcamera|exif|exifex|tiff|aux|hdrgm|hdrgainmap|gcamera|gpano"
    r"|gdepth|gimage|container|item|camera|apdi|depth\w*|apple\S*|drone-\w+|darktable|gimp|starea"
    r"|stdim|stevt|stfnt|xmpg|xmpgimg|xmpnote|mwg-rs|date|png|jpeg|icc):"
    r"|(?:^|:)(?:make|model|lens\w*|\w*software\w*|creatortool|format|iccprofile|documentancestors"
    r"|\w*(?:document|instance)id|\w*digest|\w*date|date\w+|creation time|\w*serialnumber)$"
)
_STRUCTURED = re.compile(r'[{=]\s*"|\w=[^\s=]|\w: \S|[\\/](?:Users|home)[\\/]')


def find_remarks(sources: Iterable[Extras]) -> Remarks:
    return gather(remark for extras in sources for remark in _remarks(extras))


def _remarks(extras: Extras) -> Iterator[Remark | None]:
    """What people type comes first, so that a huge workflow does not crowd it out."""
    for block in (*extras.other, *(text for _, text in extras.comments)):
        if block.startswith(iptc.MAGIC):
            for number, value in iptc.entries(block):
                yield Remark(decoded(value), _IPTC[number]) if number in _IPTC else None
    for block_of_exif in extras.exif:
        for directory in (*block_of_exif.pages, *block_of_exif.details):
            yield from (_from_exif(directory, tag) for tag in directory.entries)
    comments = [each for each in extras.comments if not each[0].startswith("raw profile type")]
    yield from (_named(name, decoded(text)) for name, text in comments if len(text) < _LONG)
    for packet in extras.xmp:
        yield from (_named(name, text) for name, text in xmp.properties(packet))
    yield from (_named(name, decoded(text)) for name, text in comments if len(text) >= _LONG)


def _from_exif(directory: exif.Directory, tag: int) -> Remark | None:
    if tag not in _EXIF:
        # Generators keep their workflow in any tag that takes text, such as the camera's make.
        text = decoded(directory.raw(tag)) if directory.holds_text(tag) else ""
        return Remark(text, Field.OTHER) if _STRUCTURED.search(text) else None
    value = directory.raw(tag)
    if tag in _WINDOWS:
        return Remark(value.decode("utf-16-le", "replace").strip("\0"), _EXIF[tag])
    if tag == _USER_COMMENT and value.startswith(b"UNICODE\0"):
        return Remark(_from_utf16(value[8:]), Field.CAPTION)
    return Remark(decoded(value.removeprefix(b"ASCII\0")), _EXIF[tag])


def _from_utf16(value: bytes) -> str:
    """Writers disagree on the order of the bytes, so the zeros have to tell."""
    is_big = value.startswith(b"\xfe\xff") or value[:400:2].count(0) > value[1:400:2].count(0)
    return value.decode("utf-16-be" if is_big else "utf-16-le", "replace").strip("\0\ufeff")


def _named(name: str, text: str) -> Remark | None:
    if not text:
        return None
    full, label = name.lower(), name.rpartition(":")[2]
    where = Field.PEOPLE if full == _REGION_NAME else _FIELDS.get(label.lower(), Field.OTHER)
    is_preset = full.startswith(("crs:", "crd:"))  # These have a description and a copyright too.
    if is_preset or (where is Field.OTHER and _TECHNICAL.search(full)):
        is_more = not full.startswith("xmlns") and _STRUCTURED.search(text)
        return Remark(text, Field.OTHER) if is_more else None
    kind = FindingKind.NAME if where is Field.PEOPLE else _KINDS.get(label.lower())
    return Remark(text, where, label, kind)
