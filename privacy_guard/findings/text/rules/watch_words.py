"""The user's own details, wherever they are read. The longer one is, the more it may differ."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from privacy_guard.findings.text.passage import Match, Passage
from privacy_guard.messages import NOTHING
from privacy_guard.report import FindingKind

# From how many letters and digits a detail is also found:
_BESIDE_DIGITS = 4  # as in "anna1987",
_WITH_TWINS = 5  # with 0 for O, or as in "MartaPhotos",
_WITH_LIKE_LETTER = 6  # with rn for m, or one c for an e,
_WITH_ANY_SLIP = 8  # with a letter wrong, lost or added, or with a stray space,
_INSIDE_WORDS = 10  # and inside a longer word.

# Unicode does not take these apart into a letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
)
_TWINS = str.maketrans("01i582", "ollsbz")
_WIDE_TWINS = str.maketrans({"m": "rn", "w": "vv"})
_LIKE_LETTERS = [set(pair) for pair in ("ce", "uv", "vy", "gq", "g9", "g6", "hn", "hb", "ft", "jl")]
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_STREETS = {"street": "st", "road": "rd", "avenue": "ave", "lane": "ln", "drive": "dr"}
_STREET = re.compile(rf"\b(?:{'|'.join([*_STREETS, *_STREETS.values()])})$|(?:strasse|str)$")
_OTHER_WAY = {**_STREETS, "strasse": "str"}
_OTHER_WAY |= {short: long for long, short in _OTHER_WAY.items()}
_HOUSE_NUMBER = re.compile(r"^\d+[a-z]?,? |\.?,? \d+ ?[a-z]?$|\.$")
_CONTRACTION = re.compile(r"['’](?:t|ll|re|ve)\b", re.I)


@dataclass(frozen=True, repr=False)
class _Folded:
    """Only the letters and digits of a text, in lower case and without accents."""

    letters: str
    places: list[int]
    """Where each letter is in the text."""
    gaps: set[int]
    """The letters that a space or punctuation comes before."""


def watch_words(passage: Passage, watched: Sequence[str]) -> Iterator[Match]:
    """A match says nothing of the detail, since reports are printed and passed on."""
    if not watched:
        return
    text, spans = passage.text, []
    read = _fold(text)
    outline = _outline(read.letters)
    for detail, halves in _wanted(tuple(watched)):
        # One slip leaves one half whole, and most lines hold neither.
        if halves[0] in outline or halves[1] in outline:
            for start, end in _occurrences(detail, read, text):
                spans.append((read.places[start], read.places[end - 1] + 1))
    for span in _merged(spans):
        yield Match(FindingKind.WATCH_WORD, span, NOTHING)


@lru_cache(maxsize=1)
def _wanted(watched: tuple[str, ...]) -> list[tuple[_Folded, tuple[str, str]]]:
    wanted = []
    for spelling in {spelling for detail in watched for spelling in _spellings(detail)}:
        if letters := (detail := _fold(spelling)).letters:
            middle = len(letters) // 2
            halves = _outline(letters[:middle]), _outline(letters[middle:])
            whole = _outline(letters)
            wanted.append((detail, halves if len(letters) >= _WITH_LIKE_LETTER else (whole, whole)))
    return wanted


def _spellings(detail: str) -> set[str]:
    """The other ways in which people and programs write it."""
    detail = unicodedata.normalize("NFC", detail).lower()
    plain = detail.casefold()
    found = {plain, plain.translate(_UMLAUTS), detail.replace("ß", "b")}
    if len(plain) > _WITH_LIKE_LETTER:
        found.add(re.sub(r"(?<=[aou])e", "", plain))
    if ending := _STREET.search(street := _HOUSE_NUMBER.sub("", plain)):
        for each in (street, street[: ending.start()] + _OTHER_WAY[ending[0]]):
            found.add(plain.replace(street, each))
            if ending.start() > 3:
                found.add(each)
    elif len(words := plain.split()) == 2 and all(len(w) > 2 and w.isalpha() for w in words):
        found.add(f"{words[1]} {words[0]}")  # Lists put the surname first.
    return found


def _fold(text: str) -> _Folded:
    letters: list[str] = []
    places, gaps = [], set()
    for place, character in enumerate(text):
        if character.isalnum():
            for part in unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN):
                if part.isalnum():
                    letters.append(part)
                    places.append(place)
        elif not unicodedata.category(character).startswith("M"):
            gaps.add(len(letters))
    return _Folded("".join(letters), places, gaps - {0, len(letters)})


def _outline(letters: str) -> str:
    """The same for two texts that a reader can hardly tell apart."""
    return letters.translate(_TWINS).translate(_WIDE_TWINS)


def _occurrences(detail: _Folded, read: _Folded, text: str) -> Iterator[tuple[int, int]]:
    size = len(detail.letters)
    if size >= (_WITH_ANY_SLIP if detail.gaps else _INSIDE_WORDS):
        twins = re.escape(detail.letters.translate(_TWINS))
        yield from (found.span() for found in re.finditer(twins, read.letters.translate(_TWINS)))
    edges = [0, *_edges(read, text, size), len(read.letters)]
    for start in edges:
        near = edges[bisect_left(edges, start + size - 2) : bisect_right(edges, start + size + 2)]
        ends = [end for end in near if end > start and _is_it(detail, read, start, end)]
        for end in sorted(ends, key=lambda end: abs(end - start - size))[:1]:
            if not _CONTRACTION.match(text, read.places[end - 1] + 1):  # "Don" is not in "don't".
                yield start, end


def _edges(read: _Folded, text: str, size: int) -> Iterator[int]:
    """Where a detail of this size may start or end."""
    for at, (before, after) in enumerate(pairwise(text[place] for place in read.places), 1):
        if read.places[at - 1] != read.places[at] and (
            at in read.gaps
            or (size >= _BESIDE_DIGITS and before.isdigit() != after.isdigit())
            or (size >= _WITH_TWINS and before.islower() and after.isupper())
            or "W" in map(unicodedata.east_asian_width, before + after)  # Written without spaces.
        ):
            yield at


def _is_it(detail: _Folded, read: _Folded, start: int, end: int) -> bool:
    wanted, seen = detail.letters, read.letters[start:end]
    size = len(wanted)
    if size < _WITH_ANY_SLIP and (wanted.isalpha() or size < _WITH_TWINS or wanted.isdigit()):
        # "Justin" is not in "just in", but it is in "J U S T I N".
        gaps = {at - start for at in range(start + 1, end) if at in read.gaps}
        is_spaced_out = size >= _BESIDE_DIGITS and len(gaps) == len(seen) - 1
        if not (gaps <= detail.gaps or is_spaced_out):
            return False
    if size < _WITH_TWINS:
        return seen == wanted
    if size < _WITH_LIKE_LETTER and (seen + wanted).isalpha():
        return seen == wanted  # "Allen" is no "alien".
    if _outline(seen) == _outline(wanted):
        return True
    # A plate or a number with one other digit is somebody else's.
    letters = sum(map(str.isalpha, wanted))
    lost, added = _difference(wanted.translate(_TWINS), seen.translate(_TWINS))
    if letters >= _WITH_ANY_SLIP:
        return len(lost) <= 1 and len(added) <= 1
    is_swap = len(lost) == len(added) == 1
    return letters >= _WITH_LIKE_LETTER and is_swap and {lost, added} in _LIKE_LETTERS


def _difference(one: str, other: str) -> tuple[str, str]:
    """What is left of each, without the start and the end that they share."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return one, other


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
