"""Where a picture was taken, from wherever the file says so."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from privacy_guard.media.coordinates import written_positions
from privacy_guard.media.picture.formats import c2pa, xmp
from privacy_guard.media.picture.formats.exif import Directory
from privacy_guard.media.picture.metadata.extras import Extras
from privacy_guard.media.remarks import Remarks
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
_RECORD_NAMES = (*_XMP_NAMES, (("lat",), ("lon", "lng", "long")))
_PAIR_NAMES = ("GPSPosition", "GPSCoordinates", "GPS", "location", "coordinates")
_RECORD_KEYS = {name.lower() for name in (*_PAIR_NAMES, *(each[0][0] for each in _RECORD_NAMES))}
# Both in one text: as in ISO 6709, with hemispheres, or as two decimals.
_PAIRS = (
    re.compile(r"([+-]\d\d\.\d+)([+-]\d{3}\.\d+)"),
    re.compile(r"(\d[\d\s.,°'\"deg]*[NS])[,; ]+(\d[\d\s.,°'\"deg]*[EW])\b"),
    re.compile(r"(?:geo:)?([+-]?\d+\.\d+)[,; ]+([+-]?\d+\.\d+)"),
)
_NUMBER = re.compile(r"(\d{1,20}(?:\.\d{1,30})?)(?:/(\d{1,20}))?")
_DECIMAL_COMMA = re.compile(r"^([+-]?\d+),(\d{3,})(?![\d.,/])")  # Too many digits for minutes.
# ISO 6709, as in a motion clip: after Android's box, or in Apple's list of values.
_IN_CLIP = re.compile(
    rb"(?:\xa9xyz.{4}|data\0\0\0\x01.{4})([+-]\d\d?\.\d{1,15})([+-]\d{1,3}\.\d{1,15})", re.DOTALL
)


def find_location(sources: Iterable[Extras], remarks: Remarks) -> list[Finding]:
    """The first real position. 0,0 is what cameras write when they have none."""
    stored = (position for extras in sources for position in _positions(extras))
    for latitude, longitude in itertools.chain(stored, written_positions(remarks.items)):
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
    for record in extras.credentials.records:
        yield from _in_record(record)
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


def _in_record(record: c2pa.Record) -> Iterator[Position]:
    def degrees(names: tuple[str, ...]) -> float | None:
        text = c2pa.text(record, *names)
        return _from_text(text, c2pa.text(record, f"{names[0]}Ref")) if text else None

    if record.keys().isdisjoint(_RECORD_KEYS):
        return
    yield from ((degrees(north), degrees(east)) for north, east in _RECORD_NAMES)
    is_geojson = record.get("type") == "Point"  # There the longitude comes first.
    for name in _PAIR_NAMES:
        # A bare list of numbers may as well be a place in the picture.
        if is_geojson or name.startswith("GPS") or isinstance(record.get(name.lower()), str):
            for match in filter(None, (each.match(c2pa.text(record, name)) for each in _PAIRS)):
                first, second = (_from_text(part, "") for part in match.groups())
                yield (second, first) if is_geojson else (first, second)


def _from_png_text(extras: Extras, keyword: str) -> float | None:
    """ImageMagick writes each EXIF tag as a comment of its own."""
    texts = (extras.comment(key)[:200].decode("latin-1") for key in (keyword, f"{keyword}ref"))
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
