"""How a file means its pixels to be shown, where Pillow does not see to that."""

from PIL import Image

from privacy_guard.media.picture.decoding.hdr import HLG, PQ, Hdr
from privacy_guard.media.picture.formats import heif, icc, png

Profile = bytes | Hdr | None


class Intent:
    """Each method takes the file, opened, at the frame in question."""

    def __init__(self, data: bytes) -> None:
        self._layout = heif.read_layout(data)
        self._png_codes = png.colour_codes(data)

    def coded_pixels(self, image: Image.Image) -> int:
        """A decoder holds the whole picture, however little of it a crop leaves."""
        sizes = [image.size, *(crop.whole for crop in self._layout.crops)]
        return max(width * height for width, height in sizes)

    def cropped(self, image: Image.Image) -> Image.Image:
        """Not yet turned. The decoder of HEIC crops by itself, and that of AVIF does not."""
        crop = self._layout.main_crop
        is_due = crop and image.format == "AVIF" and image.size == crop.whole
        return image.crop(crop.kept) if crop and is_due else image

    def profile(self, image: Image.Image) -> Profile:
        """A file may name its colours by number, beside a profile or inside one."""
        embedded = image.info.get("icc_profile")
        embedded = embedded if isinstance(embedded, bytes) else None
        codes = self._codes(image)
        for each in (codes, icc.colour_codes(embedded or b"")):
            if len(each) > 1 and each[1] in (PQ, HLG):
                return Hdr(each[0], each[1], is_full_range=each[3:] != (0,))
        return embedded or (icc.profile_of_gamut(codes[0]) if codes else None)

    def _codes(self, image: Image.Image) -> tuple[int, ...]:
        """The primaries and curve, then the matrix and range if the decoder has not undone them."""
        if own := image.info.get("nclx_profile"):
            return own["color_primaries"], own["transfer_characteristics"]
        is_main = image.info.get("primary", True)
        return self._png_codes or (is_main and self._layout.main_codes) or ()
