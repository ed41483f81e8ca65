"""Standard output and error, made to outlast a closed pipe or a full disk."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO


class _Forgiving:
    """Notes a failure to write, where Typer and Rich would exit with 1, which means "warns"."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            self.failure = self.failure or error
            with suppress(OSError):  # Or what is still buffered would fail again at the exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


def forgive_failures() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show every name.
    sys.stdout, sys.stderr = _Forgiving(sys.stdout), _Forgiving(sys.stderr)


def take_output_failure() -> OSError | None:
    """Why results could not be written. Whoever takes it has to tell the person."""
    if not isinstance(output := sys.stdout, _Forgiving):
        return None
    output.flush()
    failure, output.failure = output.failure, None
    return failure
