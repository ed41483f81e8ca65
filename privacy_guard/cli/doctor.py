"""`privacy-guard doctor`."""

from privacy_guard.errors import GuardError


def doctor() -> None:
    """Check the set-up."""
    raise GuardError("This command is not built yet.")
