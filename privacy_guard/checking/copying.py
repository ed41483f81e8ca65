"""Make a safe copy, and check it again before anyone is offered it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from privacy_guard.checking.jobs import CheckJob, CopyJob
from privacy_guard.checking.results import Checked, SafeCopy
from privacy_guard.errors import UnreadableError
from privacy_guard.media.medium import Medium
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.report import Cover
from privacy_guard.store.staging import with_true_suffix


def make_safe_copy(job: CopyJob, check: Callable[[Medium, CheckJob], Checked]) -> SafeCopy:
    """Raises `UnreadableError`."""
    source = job.source
    medium = open_medium(source)
    removed, copy = medium.inventory(), medium.copy(job.covers)
    del medium  # Its pixels would add to the peak of memory.

    name = with_true_suffix(Path(Path(source.name).name or "photo"), copy.suffix).name
    second = CheckJob(Source(name, copy.data), job.thumbnail_side, job.depth, watched=job.watched)
    if copy.keeps_frames:
        second = replace(second, covers=job.covers, documents=job.documents)
    else:
        second = replace(second, covers=tuple(Cover(each.box) for each in job.covers))
    try:
        medium = open_medium(second.source)
        checked = check(medium, second)
    except UnreadableError as error:
        raise UnreadableError("copy_unchecked", cause=error.title) from error
    if left := medium.inventory():
        raise UnreadableError("copy_not_clean", left=", ".join(left))
    return SafeCopy(
        name=name,
        data=copy.data,
        media_type=copy.media_type,
        suffix=copy.suffix,
        report=checked.report,
        removed=tuple(removed),
        covered=copy.covered,
        re_encoded=copy.re_encoded,
        thumbnail=checked.thumbnail,
        original=source.content if isinstance(source.content, Path) else None,
        keeps_frames=copy.keeps_frames,
    )
