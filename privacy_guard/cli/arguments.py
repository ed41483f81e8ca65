"""What a shell does for a command elsewhere, and Windows leaves to the command."""

import glob
import os
import sys
from collections.abc import Sequence


def expanded(arguments: Sequence[str]) -> list[str]:
    """Typer's own expansion would also rewrite real names, such as "a[1].jpg" or "$HOME.jpg"."""
    if sys.platform != "win32":
        return list(arguments)
    return [word for argument in arguments for word in _matches(argument) or [argument]]


def _matches(argument: str) -> list[str]:
    if os.path.lexists(argument) or argument.startswith("-"):
        return []
    return sorted(glob.glob(argument.replace("[", "[[]")))
