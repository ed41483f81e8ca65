"""The app's one use of the network: fetching pinned weights, and verifying them."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from privacy_guard.errors import GuardError
from privacy_guard.networks.catalog import WEIGHTS_FILE, Backbone


def _is_genuine(path: Path, backbone: Backbone) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == backbone.sha256


def has_weights(backbone: Backbone) -> bool:
    return backbone.is_downloaded and _is_genuine(backbone.weights, backbone)


def download(backbone: Backbone, on_progress: Callable[[int], None]) -> None:
    """Fetch the weights, going on from where an earlier attempt stopped."""
    # Imported here: most runs of set-up find the weights in place.
    from huggingface_hub import hf_hub_url
    from huggingface_hub.file_download import http_get
    from tqdm import tqdm

    partial = backbone.weights.with_suffix(".part")

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True, initial=options["initial"])

        def update(self, n: int) -> None:
            self.n += n
            on_progress(self.n)

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    url = hf_hub_url(backbone.repository, WEIGHTS_FILE, revision=backbone.revision)
    partial.touch(mode=0o600)
    try:
        # Unlike hf_hub_download, this resumes across runs, and it never sends the user's token.
        with partial.open("r+b") as file:
            have = file.seek(min(partial.stat().st_size, backbone.size))
            file.truncate()
            http_get(url, file, resume_size=have, expected_size=backbone.size, tqdm_class=Reporter)
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The disk, not the connection.
        cause = str(error).strip().split("\n")[0].rstrip(".") or type(error).__name__
        raise GuardError("download_failed", model=backbone.title, cause=cause) from error
    if not _is_genuine(partial, backbone):
        partial.unlink()
        raise GuardError("download_damaged", model=backbone.title)
    partial.replace(backbone.weights)
