"""Positions that are written out in a caption, a keyword or a program's notes."""

import re
from collections.abc import Iterator, Sequence

from privacy_guard.media.remarks import Field, Remark

_MAX_PER_REMARK = 64
_DECIMAL = r"[+\-\u2212]?\d{1,3}\.\d{3,20}"
_ANGLE = (
    r"(\d{1,3}(?:\.\d{1,20})?) ?(?:°|º|deg)? ?"
    r"(?:(\d\d?(?:\.\d{1,20})?) ?['\u2032’] ?(?:(\d\d?(?:\.\d{1,20})?) ?(?:[\"\u2033”]|'')? ?)?)?"
)
_HEMISPHERE_AFTER = re.compile(rf"(?<![\w.]){_ANGLE}([NS])[,;/ ]{{0,3}}{_ANGLE}([EW])\b")
_HEMISPHERE_BEFORE = re.compile(rf"\b([NS]) ?{_ANGLE}[,;/ ]{{0,3}}([EW]) ?{_ANGLE}")
# Two numbers, and not two of a longer list.
_PAIR = re.compile(
    rf"(?<![\w.+\-\u2212])(?<!\d[, ])(?<!\d, )({_DECIMAL})°?(?:, ?|%2C|[ /])({_DECIMAL})"
    r"(?!\w|[, ]{1,2}-?\d+\.\d+(?![\dz]))"
)
_PLACE_WORD = re.compile(r"\bgeo|gps|\bcoord|location|maps?\b|openstreetmap|lat.?l[no]", re.I)
_NAMED = re.compile(
    rf"(?<![a-z])(?:gps)?(?:(lat(?:itude)?)|lng|lon(?:g|gitude)?)[\"']? ?[:=]? ?[\"']?({_DECIMAL})"
    r"(?:°? ?((?-i:[SW]))\b)?",
    re.I,
)


def written_positions(remarks: Sequence[Remark]) -> Iterator[tuple[float, float]]:
    """Latitude and longitude, which may still be out of range."""
    named: dict[bool, float] = {}
    for remark in remarks:
        text = f"{remark.label}: {remark.text}"
        yield from _with_hemispheres(text)
        for _, pair in zip(range(_MAX_PER_REMARK), _PAIR.finditer(text), strict=False):
            if _is_a_place(pair, remark.where):
                yield _number(pair[1]), _number(pair[2])
        # The two may be apart, as in the keywords "geo:lat=…" and "geo:lon=…".
        for found in _NAMED.finditer(text):
            named[bool(found[1])] = -abs(_number(found[2])) if found[3] else _number(found[2])
            if len(named) == 2:
                yield named.pop(True), named.pop(False)


def _with_hemispheres(text: str) -> Iterator[tuple[float, float]]:
    for found in _HEMISPHERE_AFTER.finditer(text):
        yield from _angles(found.group(1, 2, 3), found[4], found.group(5, 6, 7), found[8])
    for found in _HEMISPHERE_BEFORE.finditer(text):
        yield from _angles(found.group(2, 3, 4), found[1], found.group(6, 7, 8), found[5])


def _angles(
    north: Sequence[str | None], n_or_s: str, east: Sequence[str | None], e_or_w: str
) -> Iterator[tuple[float, float]]:
    def degrees(parts: Sequence[str | None], is_negative: bool) -> float:
        value = sum(float(part or 0) / 60**place for place, part in enumerate(parts))
        return -value if is_negative else value

    # "S01 E02" is an episode, and whole degrees would give no place away.
    if all(parts[1] or re.search(r"\.\d\d", parts[0] or "") for parts in (north, east)):
        yield degrees(north, n_or_s == "S"), degrees(east, e_or_w == "W")


def _is_a_place(pair: re.Match[str], where: Field) -> bool:
    """Programs write pairs of numbers for many things, so theirs have to be called a place."""
    if max(abs(_number(pair[1])), abs(_number(pair[2]))) <= 1:
        return False
    before = pair.string[max(pair.start() - 80, 0) : pair.start()]
    if _PLACE_WORD.search(before):
        return True
    is_fine = all(len(number.partition(".")[2]) >= 4 for number in pair.groups())
    is_setting = before.rstrip(" ([").endswith("=") or pair[1] == pair[2]
    return where is not Field.OTHER and is_fine and not is_setting


def _number(text: str) -> float:
    return float(text.replace("\u2212", "-"))
