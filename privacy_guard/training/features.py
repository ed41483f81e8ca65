"""Features of many pictures, through the checker's own decoder and runtime, with a cache."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privacy_guard.arrays import Features, Floats, Pixels
from privacy_guard.device import Device
from privacy_guard.errors import GuardError, UnreadableError
from privacy_guard.imaging.decode import decode, network_input
from privacy_guard.networks.catalog import Backbone
from privacy_guard.networks.runtime import Runtime
from privacy_guard.store.files import private_dir

_CACHE_FILE = "features-1.sqlite"


@dataclass(frozen=True)
class Extraction:
    features: Features
    """One row for each file that could be read, in order."""
    skipped: dict[Path, str]
    """The other files, each with the cause."""
    notice: str


def extract(
    files: Sequence[Path],
    backbones: Sequence[Backbone],
    device: Device,
    cache_dir: Path,
    on_file: Callable[[], None] = lambda: None,
) -> Extraction:
    runtimes = [(backbone, Runtime([backbone], device)) for backbone in backbones]
    rows: dict[str, list[Floats]] = {layer: [] for b in backbones for layer in b.layers}
    skipped = {}
    cache_file = private_dir(cache_dir) / _CACHE_FILE
    cache_file.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(cache_file, isolation_level=None, timeout=60)) as cache:
            cache.execute("PRAGMA journal_mode = WAL")
            cache.execute("PRAGMA synchronous = NORMAL")
            cache.execute("CREATE TABLE IF NOT EXISTS feature (key TEXT PRIMARY KEY, value BLOB)")
            for file in files:
                try:
                    pixels = network_input(decode(file)[0].picture)
                except UnreadableError as error:
                    skipped[file] = error.title
                else:
                    for backbone, runtime in runtimes:
                        for layer, row in _cached(cache, pixels, backbone, runtime).items():
                            rows[layer].append(row)
                on_file()
    except sqlite3.Error as error:
        raise GuardError(
            f"The feature cache {cache_file} can't be used: {error}.",
            "Delete it, or name another folder with --cache.",
        ) from error
    if len(skipped) == len(files):
        file, cause = next(iter(skipped.items()))
        raise GuardError(
            f"None of the {len(files)} images could be read. The first is {file}: {cause}",
            "Paths in the table are relative to the table's own folder.",
        )
    features = {layer: np.concatenate(values) for layer, values in rows.items()}
    return Extraction(features, skipped, next((r.notice for _, r in runtimes if r.notice), ""))


def _cached(
    cache: sqlite3.Connection, pixels: Pixels, backbone: Backbone, runtime: Runtime
) -> Features:
    # Keyed by what the network sees, so a changed file or decoder can't meet a stale entry.
    digest = hashlib.sha256(pixels.tobytes()).hexdigest()
    engine = f"{backbone.prepared.name} {backbone.prepared.stat().st_size} {runtime.device}"
    keys = {layer: f"{digest} {layer} {engine}" for layer in backbone.layers}
    found = {
        layer: np.frombuffer(value, np.float32)[None]
        for layer, key in keys.items()
        for (value,) in cache.execute("SELECT value FROM feature WHERE key = ?", (key,))
    }
    if len(found) == len(keys):
        return found
    features = runtime(pixels)
    entries = [(keys[layer], values.tobytes()) for layer, values in features.items()]
    cache.executemany("INSERT OR REPLACE INTO feature VALUES (?, ?)", entries)
    return features
