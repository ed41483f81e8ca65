"""Read IPTC's records, in which newsrooms and photo managers keep captions and contacts."""

from collections.abc import Iterator

MAGIC = (b"\x1c\x01", b"\x1c\x02")

_DESCRIPTIVE, _LONG = 2, 0x8000
_MAX_ENTRIES = 5000


def entries(block: bytes) -> Iterator[tuple[int, bytes]]:
    """The number and value of each entry that describes the picture."""
    at = 0
    for _ in range(_MAX_ENTRIES):
        if block[at : at + 1] != b"\x1c" or at + 5 > len(block):
            return
        record, number, length = (
            block[at + 1],
            block[at + 2],
            int.from_bytes(block[at + 3 : at + 5]),
        )
        at += 5
        if length >= _LONG:  # Then it says how many bytes the length has.
            size = min(length - _LONG, 8)
            length, at = int.from_bytes(block[at : at + size]), at + size
        if record == _DESCRIPTIVE:
            yield number, block[at : at + length]
        at += length
