"""The app on a disk that fills up, as a program that runs in the sandbox."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.errors import GuardError
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from privacy_guard.store.staging import write_copy
from tests.promises.day import wait
from tests.samples import HARMLESS, PRIVATE, QUICK, names


def main(disk, outbox):
    subprocess.check_call(["mount", "-t", "tmpfs", "-o", "size=2m", "small", disk])
    (synced := disk / "synced").mkdir()
    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    app = App(paths.models_dir(), QUICK)
    app.start()
    app.profile.change(history_days=7)
    app.preferences.set_folders([Folder(path=outbox, destination=synced)])
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(4 << 20))

    (outbox / "fine.jpg").write_bytes(HARMLESS)
    (outbox / "private.jpg").write_bytes(PRIVATE)
    wait(lambda: app.review.results.files and "No space" in app.window.problems.detail.text())
    assert (names(outbox), names(synced)) == (["fine.jpg", "private.jpg"], [])
    with pytest.raises(GuardError, match="No space"):
        app.profile.change(history_days=8)
    with pytest.raises(GuardError, match="No space"):
        write_copy(synced / "copy.jpg", HARMLESS)

    (disk / "filler").unlink()
    wait(lambda: names(outbox) == ["private.jpg"])
    assert {name: (synced / name).read_bytes() for name in names(synced)} == {"fine.jpg": HARMLESS}
    wait(lambda: any(r.name.endswith("fine.jpg") for r in app.profile.history.recent(9)))
    app.stop()
    assert Profile(paths.data_dir(), pytest.fail).settings.history_days == 7
    print("recovered")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
