"""Decode the files that come next while the network runs, and on CUDA run them together."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from privacy_guard.arrays import Features, Pixels
from privacy_guard.device import Device
from privacy_guard.media.medium import Medium, network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.runtime import Runtime

# Larger files wait for their turn, so that looking ahead adds little to the peak of memory.
_MOST_BYTES = 32 << 20
_MOST_PIXELS = 16_000_000


@dataclass
class Opened:
    medium: Medium
    inputs: Pixels
    features: Features = field(default_factory=dict)
    """One row for each view."""


class Lookahead:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8), "decoder")
        self._ahead: dict[Path, Future[Opened | None]] = {}

    def open(self, medium: Medium, source: Source, upcoming: Sequence[Path] = ()) -> Opened:
        """Raises `UnreadableError`. Whatever is not `upcoming` is forgotten."""
        early = self._ahead.pop(source.content, None) if isinstance(source.content, Path) else None
        self._ahead = {
            path: self._ahead.get(path) or self._pool.submit(_open_early, path)
            for path in dict.fromkeys(upcoming)
        }
        opened = early.result() if early else None
        if not opened or opened.medium.checksum != medium.checksum:  # It may have changed since.
            opened = _open(medium)
        if not opened.features:
            self._run([opened, *self._companions()])
        return opened

    def forget(self) -> None:
        self._ahead = {}

    def _companions(self) -> list[Opened]:
        """On a CPU a batch is no quicker, and would delay the first answer."""
        if self._runtime.device is not Device.CUDA:
            return []
        ready = (future.result() for future in self._ahead.values() if future.done())
        return [opened for opened in ready if opened and not opened.features]

    def _run(self, batch: list[Opened]) -> None:
        features = self._runtime(np.concatenate([opened.inputs for opened in batch]))
        start = 0
        for opened in batch:
            rows = slice(start, start := start + len(opened.inputs))
            opened.features = {layer: values[rows] for layer, values in features.items()}


def _open(medium: Medium) -> Opened:
    return Opened(medium, np.stack([network_input(view.picture) for view in medium.views()]))


def _open_early(path: Path) -> Opened | None:
    try:
        if path.stat().st_size > _MOST_BYTES:
            return None
        medium = open_medium(Source.file(path))
        return _open(medium) if medium.pixels_to_hold() <= _MOST_PIXELS else None
    except Exception:  # The fault shows again, and is reported, when the file's turn comes.
        return None
