"""Where a picture was taken, from wherever the file says so."""

import re
from collections.abc import Iterator, Sequence

from privacy_guard.media.picture.formats import xmp
from privacy_guard.media.picture.formats.exif import Directory
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.media.towns import place_name
from privacy_guard.report import Finding, FindingKind

Position = tuple[float | None, float | None]

# The tag of the latitude's hemisphere, which three more follow: the camera's, then the subject's.
_FIRST_TAGS = (1, 19)
# "Longtitude" is how DJI's drones spell it.
_XMP_NAMES = (
    (("GPSLatitude",), ("GPSLongitude", "GPSLongtitude")),
    (("GPSDestLatitude",), ("GPSDestLongitude",)),
    (("Latitude",), ("Longitude",)),
)
_NUMBER = re.compile(r"(\d{1,20}(?:\.\d{1,30})?)(?:/(\d{1,20}))?")
_DECIMAL_COMMA = re.compile(r"^([+-]?\d+),(\d{3,})(?![\d.,/])")  # Too many digits for minutes.
# ISO 6709, as in a motion clip: after Android's box, or in Apple's list of values.
_IN_CLIP = re.compile(
    rb"(?:\xa9xyz.{4}|data\0\0\0\x01.{4})([+-]\d\d?\.\d{1,15})([+-]\d{1,3}\.\d{1,15})", re.DOTALL
)


def find_location(sources: Sequence[Extras]) -> list[Finding]:
    """The first real position. 0,0 is what cameras write when they have none."""
    for extras in sources:
        for latitude, longitude in _positions(extras):
            if latitude is None or longitude is None or latitude == longitude == 0:
                continue
            if abs(latitude) <= 90 and abs(longitude) <= 360:
                longitude = (longitude + 180) % 360 - 180
                return [
                    Finding(
                        FindingKind.LOCATION,
                        warn=True,
                        detail=place_name(latitude, longitude),
                        latitude=round(latitude, 6),
                        longitude=round(longitude, 6),
                    )
                ]
    return []


def _positions(extras: Extras) -> Iterator[Position]:
    for gps in (directory for exif in extras.exif for directory in exif.gps):
        yield from ((_from_exif(gps, tag), _from_exif(gps, tag + 2)) for tag in _FIRST_TAGS)
    for packet in extras.xmp:
        if b"titude" in packet.replace(b"\0", b"").lower():
            for latitudes, longitudes in _XMP_NAMES:
                yield from zip(
                    _from_xmp(packet, latitudes), _from_xmp(packet, longitudes), strict=False
                )
    yield _from_png_text(extras, "exif:gpslatitude"), _from_png_text(extras, "exif:gpslongitude")
    clip = extras.trailer.rfind(b"moov")
    if clip >= 0 and (match := _IN_CLIP.search(extras.trailer, clip)):
        yield float(match[1]), float(match[2])


def _from_exif(gps: Directory, hemisphere_tag: int) -> float | None:
    hemisphere, parts = gps.text(hemisphere_tag), gps.numbers(hemisphere_tag + 1)
    if not parts:
        return _from_text(gps.text(hemisphere_tag + 1), hemisphere)
    return _degrees(parts, min(parts) < 0 or hemisphere.upper().startswith(("S", "W")))


def _from_xmp(packet: bytes, names: tuple[str, ...]) -> list[float | None]:
    hemisphere = "".join(xmp.values(packet, f"{names[0]}Ref")[:1])
    return [_from_text(text, hemisphere) for text in xmp.values(packet, *names)]


def _from_png_text(extras: Extras, keyword: str) -> float | None:
    """ImageMagick writes each EXIF tag as a comment of its own."""
    texts = (
        extras.text.get(key, b"")[:200].decode("latin-1") for key in (keyword, f"{keyword}ref")
    )
    return _from_text(*texts)


def _from_text(text: str, hemisphere: str) -> float | None:
    """Reads "43,28.04N", "43,28,2.8N", "-43.467", "43/1 28/1 281/100" and "43 deg 28' 2.8 S"."""
    text = _DECIMAL_COMMA.sub(r"\1.\2", text[:200])
    numbers = _NUMBER.findall(text)
    parts = [float(number) / (int(divisor or 1) or 1) for number, divisor in numbers]
    is_negative = re.search(r"^-|(?<![A-Z])(S|W|SOUTH|WEST)\b", f"{text} {hemisphere}".upper())
    return _degrees(parts, bool(is_negative)) if parts else None


def _degrees(parts: Sequence[float], is_negative: bool) -> float:
    value = sum(abs(part) / unit for part, unit in zip(parts, (1, 60, 3600), strict=False))
    return -value if is_negative else value
