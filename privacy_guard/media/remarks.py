"""Text that a file holds beside its picture, in one shape for every kind of file."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from privacy_guard.report import FindingKind

_MAX_REMARKS, _MAX_STEPS = 20_000, 200_000
_MAX_CHARACTERS, _MAX_PROSE, _MAX_JSON = 2_000_000, 250_000, 4_000_000
_MAX_NESTING = 3
_JSON = re.compile(r"[\w ]{0,30}:?\s{0,9}[\[{][\s\[{]{0,99}\"")
# A string, with the colon and any number after it if it is a key. One that never ends counts too.
_JSON_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*+:\s*+(-?\d[\d.]{0,30})?)?', re.DOTALL)
# Base64, which may be wrapped. In enough of it, any pattern turns up by chance.
_ENCODED = re.compile(r"[A-Za-z\d+/=]{60,}+(?:\r?\n[A-Za-z\d+/=]{60,}+)*+", re.ASCII)
_LONGEST_KEY = 200


class Field(StrEnum):
    """What a remark is there for. Each value is the code of a message."""

    CAPTION = "in_caption"
    KEYWORDS = "in_keywords"
    AUTHOR = "in_author"
    PEOPLE = "in_tagged_people"
    CONTACT = "in_contact"
    OTHER = "in_metadata"


@dataclass(frozen=True)
class Remark:
    text: str = field(repr=False)
    where: Field
    label: str = field(default="", repr=False)
    """The name that the file gives it."""
    kind: FindingKind | None = None
    """What it is, where the format says so."""


@dataclass(frozen=True)
class Remarks:
    items: tuple[Remark, ...] = ()
    is_whole: bool = True
    """False if the file holds more text than is read."""


def gather(found: Iterable[Remark | None]) -> Remarks:
    """Each once, with JSON taken apart. None stands for a field that is passed over."""
    kept: dict[Remark, None] = {}
    room, is_whole = _MAX_CHARACTERS, True
    parts = (part for each in found for part in (_taken_apart(each, 0) if each else [None]))
    for step, remark in enumerate(parts):
        if step == _MAX_STEPS or len(kept) == _MAX_REMARKS or room <= 0:
            return Remarks(tuple(kept), is_whole=False)
        if remark is None:
            continue
        text = _ENCODED.sub(_shortened, remark.text[:_MAX_JSON]).strip()
        is_whole &= len(text) <= _MAX_PROSE and len(remark.text) <= _MAX_JSON
        room -= len(remark.text[:_MAX_JSON]) // 20  # Passing over Base64 takes time too.
        remark = replace(remark, text=text[:_MAX_PROSE], label=remark.label[-80:])
        if len(text) > 1 and remark not in kept:
            kept[remark] = None
            room -= len(remark.text)
    return Remarks(tuple(kept), is_whole)


def decoded(value: bytes) -> str:
    """Writers use UTF-8 or their system's code page, whatever the format asks for."""
    value = value[: _MAX_JSON + 1].strip(b"\0").replace(b"\0", b"\n")
    try:
        return value.decode()
    except UnicodeDecodeError as error:
        is_cut = error.reason == "unexpected end of data" and not value[: error.start].isascii()
        return value.decode("utf-8" if is_cut else "cp1252", "replace")


def _taken_apart(remark: Remark, depth: int) -> Iterator[Remark | None]:
    """A pattern stands in for a parser, since a generator's workflow is often cut short."""
    text = remark.text[:_MAX_JSON]
    if depth == _MAX_NESTING or not _JSON.match(text):
        yield remark
        return
    key, end = "", 0
    for found in _JSON_STRING.finditer(text):
        string, end = found[1], found.end()
        if "\\" in string:
            with suppress(ValueError):
                string = json.loads(f'"{string}"', strict=False)
        if found[2]:
            key = string
            yield Remark(found[3], Field.OTHER, key) if found[3] else None
        else:
            yield from _taken_apart(Remark(string, Field.OTHER, key), depth + 1)
            key = ""
    # Whatever was typed after it, or the sign that there is more than was read.
    rest = remark.text if len(remark.text) > _MAX_JSON else text[end:].lstrip("]}, \r\n\t")
    yield replace(remark, text=rest)


def _shortened(run: re.Match[str]) -> str:
    return run[0] if len(run[0]) <= _LONGEST_KEY else run[0][:60]
