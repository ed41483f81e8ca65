"""A PNG or JPEG without its descriptive metadata, for when Pillow rejects that metadata."""

from privacy_guard.imaging import jpeg, png


def without_metadata(data: bytes) -> bytes:
    """Other formats come back unchanged. What is cut short stays cut short."""
    if data.startswith(png.MAGIC):
        chunks, _ = png.split(data)
        return png.join([chunk for chunk in chunks if chunk.name in png.PIXEL_CHUNKS])[: len(data)]
    if data.startswith(jpeg.MAGIC):
        segments, end = jpeg.split(data)
        # The Adobe segment says how the colours are encoded.
        kept = [each for each in segments if each.marker not in jpeg.METADATA - {jpeg.ADOBE}]
        return jpeg.join(kept) if end else jpeg.join(kept).removesuffix(jpeg.END)
    return data
