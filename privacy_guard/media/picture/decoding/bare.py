"""A PNG or JPEG without its descriptive metadata, for when Pillow rejects that metadata."""

from privacy_guard.media.picture.formats import exif, jpeg, png


def without_metadata(data: bytes) -> bytes:
    """The colours and orientation go too, but only if there is nothing else left to remove.

    Other formats come back unchanged. What is cut short stays cut short.
    """
    if not data.startswith((png.MAGIC, jpeg.MAGIC)):
        return data
    bare = _bare_png if data.startswith(png.MAGIC) else _bare_jpeg
    gentle = bare(data, keep_look=True)
    return gentle if len(gentle) < len(data) else bare(data, keep_look=False)[: len(data)]


def _bare_png(data: bytes, keep_look: bool) -> bytes:
    kept = []
    for chunk in png.split(data)[0]:
        if chunk.name in png.PIXEL_CHUNKS or (keep_look and chunk.name in png.COLOUR_CHUNKS):
            kept.append(chunk)
        elif keep_look and chunk.name == b"eXIf" and (turn := _orientation(bytes(chunk.body))):
            kept.append(chunk._replace(body=turn))
    return png.join(kept)


def _bare_jpeg(data: bytes, keep_look: bool) -> bytes:
    segments, end = jpeg.split(data)
    kept = []
    for each in segments:
        # The Adobe segment says how the colours are encoded.
        is_needed = each.marker not in jpeg.METADATA or each.marker == jpeg.ADOBE
        if is_needed or (keep_look and each.body.startswith(jpeg.PROFILE)):
            kept.append(each)
        elif keep_look and each.marker == jpeg.APP1 and (turn := _orientation(each.body)):
            kept.append(each._replace(body=exif.PREFIX + turn))
    return jpeg.join(kept) if end else jpeg.join(kept).removesuffix(jpeg.END)


def _orientation(block: bytes) -> bytes:
    number = exif.read(block).pages[0].integer(exif.ORIENTATION)
    return exif.with_orientation(number) if 2 <= number <= 8 else b""
