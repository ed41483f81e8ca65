"""Tell what a file is from its first bytes or its name, without decoding it.

The signatures are in the extension's source, so that the browser and the app go by one list.
"""

import json
import re
from enum import StrEnum
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple

from privacy_guard import paths

HEAD_BYTES = 512
_SYSTEM_FILES = {".ds_store", "thumbs.db", "desktop.ini", ".directory"}


class Kind(StrEnum):
    PICTURE = "picture"
    RAW = "raw"
    VIDEO = "video"
    DOCUMENT = "document"
    ARCHIVE = "archive"
    OTHER = "other"


class _Signature(NamedTuple):
    kind: Kind
    start: re.Pattern[bytes]
    endings: set[str]


@cache
def _signatures() -> list[_Signature]:
    script = (paths.bundled("extension") / "src" / "content" / "signatures.js").read_text("utf-8")
    return [
        _Signature(
            Kind(row["kind"]),
            re.compile("|".join(row["starts"]).encode(), re.DOTALL),
            {f".{ending}" for ending in row["endings"].split()},
        )
        for row in json.loads(script[script.index("= [") + 2 : script.rindex(";")])
    ]


def kind_by_content(head: bytes) -> Kind | None:
    return next((each.kind for each in _signatures() if each.start.match(head)), None)


def kind_by_name(name: str) -> Kind:
    ending = PurePath(name).suffix.lower()
    return next((each.kind for each in _signatures() if ending in each.endings), Kind.OTHER)


def kind_of_file(path: Path) -> Kind:
    """The content decides, and the name only where that says nothing. Raises `OSError`."""
    head = b""
    if path.is_file():  # A pipe would block.
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    return kind_by_content(head) or kind_by_name(path.name)


def is_system_file(name: str) -> bool:
    """macOS leaves a "._photo.jpg" beside each file on other systems' disks."""
    return name.lower() in _SYSTEM_FILES or name.startswith("._")
