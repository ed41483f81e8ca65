"""A quick guess, from its last bytes, at whether a picture file is still being written."""

from pathlib import Path

_ENDINGS = {b"\xff\xd8": b"\xff\xd9", b"\x89P": b"IEND\xaeB`\x82", b"GI": b"\x00;"}
_TAIL = 4096


def ends_properly(path: Path) -> bool:
    """False also for whole files with a trailer, such as motion photos."""
    with path.open("rb") as file:
        start = file.read(2)
        file.seek(max(file.seek(0, 2) - _TAIL, 0))
        tail = file.read()
    # Some downloaders first give a file its full size in zeros.
    return any(tail) and tail.endswith(_ENDINGS.get(start, b""))
