"""Small files of each sort, and helpers that many tests share."""

import io
import time
from concurrent.futures import Future

from PIL import ExifTags, Image

from privacy_guard.checking.results import SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.folders.settling import Timing
from privacy_guard.report import Report, Verdict
from tests import pictures

QUICK = Timing(quiet=0.1, careful=0.3, patience=1.5, retry=0.3, presence=0.2)
PRIVATE = pictures.encode(pictures.passport(), "JPEG")
HARMLESS = pictures.encode(pictures.flower(), "JPEG")


def located(picture, format_name="JPEG", **options):
    """With a GPS tag for Arezzo."""
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (43, 28, 2), 3: "E", 4: (11, 53, 6)}
    return pictures.encode(picture, format_name, exif=exif.tobytes(), **options)


def has_gps(data):
    return bool(Image.open(io.BytesIO(data)).getexif().get_ifd(ExifTags.IFD.GPSInfo))


LOCATED = located(pictures.flower())
PRIVATE_LOCATED = located(pictures.passport())


def _dng():
    """A DNG is a TIFF with a tag for its version."""
    exif = Image.Exif()
    exif.load(Image.open(io.BytesIO(LOCATED)).info["exif"])
    exif.get_ifd(ExifTags.IFD.GPSInfo)
    exif[50706] = b"\1\4\0\0"
    return pictures.encode(pictures.flower().resize((96, 64)), "TIFF", exif=exif)


LOCATED_DNG = _dng()


def uncopyable():
    """An animated AVIF becomes a WebP, and this one is wider than a WebP can be."""
    frames = [Image.new("RGB", (16400, 16), colour) for colour in ("green", "blue")]
    return located(frames[0], "AVIF", save_all=True, append_images=frames[1:], speed=10)


def failing_copy(*_, **__):
    """In the place of `Checker.copy`, for when any file is to fail."""
    job = Future()
    job.set_result(GuardError("check_timed_out", seconds=120))
    return job


def copy_of(data, name="a.jpg", media_type="image/jpeg", warn=False):
    """Known bytes that stand in for a safe copy."""
    return SafeCopy(name, data, media_type, ".jpg", Report(name, Verdict.PUBLIC, 0, warn))


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


def names(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
