"""`privacy-guard clean`."""

from privacy_guard.errors import GuardError


def clean() -> None:
    """Write safe copies."""
    raise GuardError("This command is not built yet.")
