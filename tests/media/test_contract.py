"""What every medium owes the rest of the app. A new medium adds its samples here."""

from dataclasses import replace

import pytest

from privacy_guard.errors import UnreadableError
from privacy_guard.media.kinds import Kind
from privacy_guard.media.opening import MEDIA, open_medium
from privacy_guard.media.source import Source
from privacy_guard.report import Box, Cover
from tests import carriers
from tests.samples import LOCATED_DNG

PICTURES = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF")
LOCATED = {
    Kind.PICTURE: {name: carriers.located()[f"exif in {name}"] for name in PICTURES},
    Kind.RAW: {"DNG": LOCATED_DNG},
}
WITHOUT_VIEWS = {Kind.RAW}


@pytest.fixture(params=[(kind, name) for kind in MEDIA for name in LOCATED[kind]], ids=str)
def sample(request):
    kind, name = request.param
    return kind, Source("no ending", LOCATED[kind][name])


def test_the_location_is_read_and_the_checksum_holds_the_content(sample):
    kind, source = sample
    medium = open_medium(source)
    assert type(medium) is MEDIA[kind]
    assert "location" in [finding.kind for finding in medium.metadata().findings]
    pinned = replace(source, checksum=medium.checksum)
    open_medium(pinned)
    with pytest.raises(UnreadableError, match="changed"):
        open_medium(replace(pinned, content=source.content + b"\0"))


def test_a_copy_has_the_views_with_their_covers_and_nothing_else(sample):
    kind, source = sample
    medium = open_medium(source)
    if kind in WITHOUT_VIEWS:
        for refused in (medium.views, lambda: medium.copy([]), lambda: medium.preview(0, 99)):
            with pytest.raises(UnreadableError):
                refused()
        return
    [view] = medium.views()
    assert view.picture.mode == "RGB"
    assert view.sharp(9999).size == medium.preview(0, 9999).size == view.size
    assert "location" in medium.inventory()
    copy = medium.copy([Cover(Box(0, 0, 0.5, 1), view.index)])
    second = open_medium(Source(f"copy{copy.suffix}", copy.data))
    assert (second.inventory(), copy.covered) == ([], 1)
    left = second.views()[0].picture.convert("L").crop((0, 0, view.size[0] // 2, view.size[1]))
    assert left.getextrema()[1] < 8


def test_a_file_cut_anywhere_never_hides_a_location_that_it_may_still_hold(sample):
    data = sample[1].content
    whole = open_medium(sample[1]).metadata().findings[0]
    first_found = None
    for length in [*range(16, 900, 7), *range(900, len(data), len(data) // 20)]:
        try:
            metadata = open_medium(Source("cut", data[:length])).metadata()
        except UnreadableError:
            continue
        assert whole in metadata.findings or not metadata.is_complete, length
        first_found = first_found or whole in metadata.findings
    # A WebP has its EXIF last, and the decoders of HEIC and AVIF open no file that is cut short.
    assert first_found or data[8:12] == b"WEBP" or data[4:8] == b"ftyp"
