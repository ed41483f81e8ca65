"""The app's idle load with 10,000 watched files, and its pace and stalls in a burst of 1,000.

python -m tests.benchmarks.folders
"""

import itertools
import os
import tempfile
import time
from pathlib import Path

import psutil

from privacy_guard import paths
from privacy_guard.store.settings import Folder
from tests.folders import HARMLESS, PRIVATE

IDLE_SECONDS = 180
BURST = 1000


def cpu_seconds():
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (me, *me.children(recursive=True)))


def measure(app, folder):
    from PySide6.QtCore import QEventLoop, QTimer

    def run_for(seconds):
        loop = QEventLoop()
        QTimer.singleShot(int(seconds * 1000), loop.quit)
        loop.exec()

    app.preferences.set_folders([Folder(path=folder)])
    run_for(15)
    before = cpu_seconds()
    run_for(IDLE_SECONDS)
    print(f"Idle for {IDLE_SECONDS} s: {(cpu_seconds() - before) / IDLE_SECONDS:.3%} of a core")

    album = Path(tempfile.mkdtemp(dir=folder.parent))
    for n in range(BURST):
        (album / f"{n:04}.jpg").write_bytes(HARMLESS if (n + 1) % 10 else PRIVATE)
    ticks, timer = [time.perf_counter()], QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    album.rename(folder / "album")
    while len(app.review.results.entries) < BURST // 10:
        run_for(0.2)
    stall = max(after - before for before, after in itertools.pairwise(ticks))
    print(f"{BURST:,} photos: {ticks[-1] - ticks[0]:.0f} s; longest stall {stall * 1e3:.0f} ms")


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["PRIVACY_GUARD_MODELS"] = str(paths.models_dir())
    from PySide6.QtWidgets import QApplication

    from privacy_guard.app import App

    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    with tempfile.TemporaryDirectory() as top:
        os.environ["PRIVACY_GUARD_HOME"] = os.path.join(top, "home")
        for n in range(10_000):
            file = Path(top, "watched", str(n % 100), f"{n}.jpg")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(HARMLESS[:100])
        app = App(paths.models_dir())
        app.start()
        measure(app, Path(top, "watched"))
        app.stop()


if __name__ == "__main__":
    main()
