"""Findings in a file's bytes, as opposed to what its picture shows."""

from collections.abc import Sequence

from privacy_guard.imaging.decode import Frame
from privacy_guard.report import Finding


def find_in_file(data: bytes, frames: Sequence[Frame]) -> list[Finding]:
    return []
