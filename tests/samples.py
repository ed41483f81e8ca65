"""Shared by the tests of watched folders."""

import io
import time
from concurrent.futures import Future

from PIL import ExifTags, Image

from privacy_guard.errors import GuardError
from privacy_guard.folders.settling import Timing
from tests import pictures

QUICK = Timing(quiet=0.1, careful=0.3, patience=1.5, retry=0.3, presence=0.2)
PRIVATE = pictures.encode(pictures.passport(), "JPEG")
HARMLESS = pictures.encode(pictures.flower(), "JPEG")


def located(picture, format_name="JPEG"):
    """With a GPS tag for Arezzo."""
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (43, 28, 2), 3: "E", 4: (11, 53, 6)}
    return pictures.encode(picture, format_name, exif=exif.tobytes())


def has_gps(data):
    return bool(Image.open(io.BytesIO(data)).getexif().get_ifd(ExifTags.IFD.GPSInfo))


LOCATED = located(pictures.flower())
PRIVATE_LOCATED = located(pictures.passport())


def failing_clean(*_, **__):
    """In the place of `Checker.clean`: no file is known that can be checked but not copied."""
    job = Future()
    job.set_result(GuardError("The check took too long."))
    return job


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


def names(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
