"""Make a safe copy, and check it again before anyone is offered it."""

from collections.abc import Callable

from privacy_guard.checking.jobs import Checked, CheckJob, CleanJob, Item, SafeCopy
from privacy_guard.errors import UnreadableError
from privacy_guard.media.picture.copying.copy import clean
from privacy_guard.media.picture.copying.paint import inside_picture
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.media.picture.medium import find_in_file
from privacy_guard.media.picture.metadata.extras import read_extras
from privacy_guard.media.picture.metadata.inventory import inventory
from privacy_guard.media.source import read_content
from privacy_guard.report import Verdict

_SUFFIXES = {"JPEG": ".jpg", "PNG": ".png", "GIF": ".gif", "WEBP": ".webp", "TIFF": ".tiff"}


def make_safe_copy(job: CleanJob, check: Callable[[CheckJob], Checked]) -> SafeCopy:
    """Raises `UnreadableError`."""
    data = read_content(job.item.content)
    removed = inventory(read_extras(data), find_in_file(data, decode(data)))
    covers = inside_picture(job.covers)
    copy = clean(data, covers)
    try:
        checked = check(CheckJob(Item(job.item.name, copy.data), job.thumbnail_side))
    except UnreadableError as error:
        raise _not_offered(f"could not be checked. {error.title}") from error
    if checked.report.verdict is Verdict.UNCHECKED:
        raise _not_offered(f"could not be checked. {checked.report.error}")
    if left := inventory(read_extras(copy.data), checked.report.findings):
        raise _not_offered(f"still held: {', '.join(left)}.")
    return SafeCopy(
        data=copy.data,
        media_type=f"image/{copy.format.lower()}",
        suffix=_SUFFIXES[copy.format],
        removed=tuple(removed),
        covered=len(covers),
        re_encoded=copy.re_encoded,
        checked=checked,
    )


def _not_offered(cause: str) -> UnreadableError:
    return UnreadableError(f"The copy {cause}", "Take a screenshot of the picture instead.")
