"""The app's idle load with 10,000 watched files, and its pace and stalls in a burst of 1,000."""

import psutil

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.store.settings import Folder
from tests.benchmarks.timing import run_for, run_until, stalls
from tests.samples import HARMLESS, PRIVATE

IDLE_SECONDS = 120
BURST = 1000


def cpu_seconds():
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (me, *me.children(recursive=True)))


def main(top):
    folder, album = top / "watched", top / "album"
    for n in range(10_000):
        file = folder / str(n % 100) / f"{n}.jpg"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(HARMLESS[:100])
    album.mkdir()
    for n in range(BURST):
        (album / f"{n:04}.jpg").write_bytes(HARMLESS if (n + 1) % 10 else PRIVATE)
    app = App(paths.models_dir())
    app.start()
    app.preferences.set_folders([Folder(path=folder)])
    run_for(15)
    before = cpu_seconds()
    run_for(IDLE_SECONDS)
    print(f"Idle for {IDLE_SECONDS} s: {(cpu_seconds() - before) / IDLE_SECONDS:.3%} of a core")
    with stalls(f"{BURST:,} photos"):
        album.rename(folder / "album")
        run_until(lambda: len(app.review.results.files) == BURST // 10, every=0.2)
    app.stop()
