"""Features of many pictures, through the checker's own decoder and runtime, with a cache."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from PIL import Image

from privacy_guard.arrays import Features, Floats, Pixels
from privacy_guard.device import Device
from privacy_guard.errors import ToolError, UnreadableError
from privacy_guard.media.medium import network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.catalog import Backbone
from privacy_guard.networks.runtime import Runtime
from privacy_guard.store.files import private_dir

_CACHE_FILE = "features-1.sqlite"


class Extractor(Protocol):
    """A network, as the cache sees it."""

    @property
    def layers(self) -> Sequence[str]: ...

    @property
    def version(self) -> str:
        """Changes whenever the same pixels could give other features."""

    @property
    def notice(self) -> str: ...

    def pixels(self, picture: Image.Image) -> Pixels: ...

    def __call__(self, pixels: Pixels) -> Features: ...


class AppExtractor:
    """One of the app's backbones, run as a check runs it."""

    def __init__(self, backbone: Backbone, device: Device) -> None:
        self.layers = backbone.layers
        self._prepared = backbone.prepared
        self._runtime = Runtime([backbone], device)

    @property
    def version(self) -> str:
        return f"{self._prepared.name} {self._prepared.stat().st_size} {self._runtime.device}"

    @property
    def notice(self) -> str:
        return self._runtime.notice

    def pixels(self, picture: Image.Image) -> Pixels:
        return network_input(picture)

    def __call__(self, pixels: Pixels) -> Features:
        return self._runtime(pixels)


@dataclass(frozen=True)
class Extraction:
    features: Features
    """One row for each file that could be read, in order."""
    skipped: dict[Path, str]
    """The other files, each with the cause."""
    notice: str


def extract(
    files: Sequence[Path],
    extractors: Sequence[Extractor],
    cache_dir: Path,
    on_step: Callable[[int, int], None] = lambda done, total: None,
) -> Extraction:
    rows: dict[str, list[Floats]] = {layer: [] for e in extractors for layer in e.layers}
    skipped = {}
    cache_file = private_dir(cache_dir) / _CACHE_FILE
    cache_file.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(cache_file, isolation_level=None, timeout=60)) as cache:
            cache.execute("PRAGMA journal_mode = WAL")
            cache.execute("PRAGMA synchronous = NORMAL")
            cache.execute("CREATE TABLE IF NOT EXISTS feature (key TEXT PRIMARY KEY, value BLOB)")
            for done, file in enumerate(files):
                on_step(done, len(files))
                try:
                    picture = open_medium(Source.file(file)).views()[0].picture
                except UnreadableError as error:
                    skipped[file] = error.title
                else:
                    for extractor in extractors:
                        for layer, row in _cached(cache, picture, extractor).items():
                            rows[layer].append(row)
    except sqlite3.Error as error:
        raise ToolError(
            f"The feature cache {cache_file} can't be used: {error}.",
            "Delete it, or name another folder with --cache.",
        ) from error
    if len(skipped) == len(files):
        file, cause = next(iter(skipped.items()))
        raise ToolError(
            f"None of the {len(files)} images could be read. The first is {file}: {cause}",
            "Images are looked for under the labels' own folder. Name another with --images.",
        )
    features = {layer: np.concatenate(values) for layer, values in rows.items()}
    return Extraction(features, skipped, next((e.notice for e in extractors if e.notice), ""))


def _cached(cache: sqlite3.Connection, picture: Image.Image, extractor: Extractor) -> Features:
    pixels = extractor.pixels(picture)
    # Keyed by what the network sees, so a changed file or decoder can't meet a stale entry.
    digest = hashlib.sha256(pixels.tobytes()).hexdigest()
    keys = {layer: f"{digest} {layer} {extractor.version}" for layer in extractor.layers}
    found: Features = {
        layer: np.frombuffer(value, np.float32)[None]
        for layer, key in keys.items()
        for (value,) in cache.execute("SELECT value FROM feature WHERE key = ?", (key,))
    }
    if len(found) == len(keys):
        return found
    features = extractor(pixels)
    entries = [(keys[layer], values.tobytes()) for layer, values in features.items()]
    cache.executemany("INSERT OR REPLACE INTO feature VALUES (?, ?)", entries)
    return features
