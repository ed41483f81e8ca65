"""Find the extensions of a GIF, without decoding it."""


def split(data: bytes) -> tuple[list[bytes], int]:
    """Its comments and the extensions of programs, and where the picture ends."""
    extensions, at = [], 13 + _palette_size(data[10:11])
    while data[at : at + 1] in (b"!", b","):
        start = at
        at += 2 if data[at : at + 1] == b"!" else 11 + _palette_size(data[at + 9 : at + 10])
        while at < len(data) and data[at]:
            at += data[at] + 1
        at += 1
        if data.startswith((b"!\xfe", b"!\xff"), start):
            extensions.append(data[start:at])
    return extensions, at + 1


def content(extension: bytes) -> bytes:
    """Without the byte of length that opens each of its blocks."""
    joined, at = bytearray(), 2
    while at < len(extension):
        joined += extension[at + 1 : at + 1 + extension[at]]
        at += extension[at] + 1
    return bytes(joined)


def _palette_size(flags: bytes) -> int:
    return 6 << (flags[0] & 7) if flags >= b"\x80" else 0
