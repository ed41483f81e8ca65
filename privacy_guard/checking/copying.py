"""Make a safe copy, and check it again before anyone is offered it."""

from collections.abc import Callable

from privacy_guard.checking.jobs import Checked, CheckJob, CleanJob, SafeCopy
from privacy_guard.errors import UnreadableError


def make_safe_copy(job: CleanJob, check: Callable[[CheckJob], Checked]) -> SafeCopy:
    """Raises `UnreadableError`."""
    raise UnreadableError("Safe copies can't be made yet.")
