"""Findings in a file's bytes, as opposed to what its picture shows."""

from collections.abc import Sequence

from privacy_guard.media.picture.decoding.decode import Frame
from privacy_guard.media.picture.metadata.camera import find_camera
from privacy_guard.media.picture.metadata.embedded import pictures_in
from privacy_guard.media.picture.metadata.extras import read_extras
from privacy_guard.media.picture.metadata.hidden import find_hidden
from privacy_guard.media.picture.metadata.location import find_location
from privacy_guard.report import Finding


def find_in_file(data: bytes, frames: Sequence[Frame]) -> list[Finding]:
    extras = read_extras(data)
    appended = list(pictures_in(extras.trailer))
    # A tool that removes the position from the picture may leave it in one that follows.
    sources = [extras, *(read_extras(each.data) for each in appended)]
    return [
        *find_location(sources),
        *find_camera(extras),
        *find_hidden(data, extras, appended, frames),
    ]
