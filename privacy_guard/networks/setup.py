"""Set-up: download, verify and prepare whatever is missing or damaged."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from privacy_guard.errors import GuardError, SetupNeededError
from privacy_guard.networks.catalog import Backbone
from privacy_guard.networks.download import download, has_weights
from privacy_guard.store.files import private_dir


@dataclass(frozen=True)
class Progress:
    """A step of set-up. `total` is in bytes, and 0 for a step of unknown length."""

    step: str
    done: int = 0
    total: int = 0


def download_lines(backbones: Sequence[Backbone]) -> list[str]:
    """What set-up would download, one line each, to show before it starts."""
    return [f"{b.title}: {size_text(b.size)}" for b in backbones if not b.is_downloaded]


def size_text(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def set_up(backbones: Sequence[Backbone], on_progress: Callable[[Progress], None]) -> None:
    for backbone in backbones:
        on_progress(Progress(f"Verifying {backbone.title}"))
        try:
            if not (has_weights(backbone) and _runs(backbone)):
                from filelock import FileLock

                # A second set-up waits here, and then finds the work done.
                with FileLock(private_dir(backbone.folder) / "setup.lock", mode=0o600):
                    _mend(backbone, on_progress)
        except OSError as error:
            raise GuardError(
                "models_not_saved", folder=backbone.folder.parent, cause=error
            ) from error


def _runs(backbone: Backbone) -> bool:
    from privacy_guard.networks.runtime import cpu_engine

    try:
        cpu_engine(backbone)
    except SetupNeededError:
        return False
    return True


def _mend(backbone: Backbone, on_progress: Callable[[Progress], None]) -> None:
    if not has_weights(backbone):
        step = f"Downloading {backbone.title}"
        on_progress(Progress(step, 0, backbone.size))
        download(backbone, lambda done: on_progress(Progress(step, done, backbone.size)))
    if not _runs(backbone):
        on_progress(Progress(f"Preparing {backbone.title} for this computer"))
        from privacy_guard.networks.prepare import prepare  # Imports torch, which takes seconds.

        # A fixed name, so that what a killed set-up left behind goes with the next one.
        scratch = private_dir(backbone.folder / "scratch")
        try:
            prepare(backbone, scratch)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
