"""The app's one use of the network: fetching pinned weights, and verifying them."""

import hashlib
import io
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from privacy_guard.errors import GuardError
from privacy_guard.networks import tensor_runs
from privacy_guard.networks.catalog import WEIGHTS_FILE, Backbone

_LONGEST_HEADER = 1 << 20


def _is_genuine(path: Path, backbone: Backbone) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == backbone.sha256


def has_weights(backbone: Backbone) -> bool:
    return backbone.is_downloaded and _is_genuine(backbone.weights, backbone)


def download(backbone: Backbone, on_progress: Callable[[int], None]) -> None:
    """Fetch the weights, going on from where an earlier attempt stopped."""
    partial = backbone.weights.with_suffix(".part")
    partial.touch(mode=0o600)
    try:
        opening, runs = _plan(backbone)
        with partial.open("r+b") as file:
            file.write(opening)
            file.seek(min(max(partial.stat().st_size, len(opening)), backbone.size))
            file.truncate()
            start = len(opening)
            for run in runs:
                have = min(file.tell() - start, len(run))
                _fetch(backbone, run, file, have, lambda: on_progress(file.tell()))
                start += len(run)
        on_progress(backbone.size)
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The disk, not the connection.
        cause = str(error).strip().split("\n")[0].rstrip(".") or type(error).__name__
        raise GuardError("download_failed", model=backbone.title, cause=cause) from error
    if not _is_genuine(partial, backbone):
        partial.unlink()
        raise GuardError("download_damaged", model=backbone.title)
    partial.replace(backbone.weights)


def _plan(backbone: Backbone) -> tuple[bytes, list[range]]:
    """What the stored file opens with, and the runs of the published file that follow."""
    if not backbone.unused:
        return b"", [range(backbone.size)]

    def read(start: int, length: int) -> bytes:
        _fetch(backbone, range(start, start + length), buffer := io.BytesIO())
        return buffer.getvalue()

    length = int.from_bytes(read(0, tensor_runs.LENGTH_BYTES), "little")
    header = read(tensor_runs.LENGTH_BYTES, min(length, _LONGEST_HEADER))
    return tensor_runs.without(header, backbone.unused)


def _fetch(
    backbone: Backbone,
    run: range,
    file: BinaryIO,
    have: int = 0,
    on_progress: Callable[[], None] = lambda: None,
) -> None:
    """Add the run to the file, which already ends with `have` bytes of it."""
    # Imported here: most runs of set-up find the weights in place.
    from huggingface_hub import hf_hub_url
    from huggingface_hub.file_download import http_get
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: int) -> None:
            on_progress()

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    url = hf_hub_url(backbone.repository, WEIGHTS_FILE, revision=backbone.revision)
    # Unlike hf_hub_download, this takes part of a file, and it never sends the user's token.
    headers = {"Range": f"bytes={run.start}-{run.stop - 1}"}
    http_get(
        url, file, headers=headers, resume_size=have, expected_size=len(run), tqdm_class=Reporter
    )
