"""Each way into the app, for each kind of picture, against the paper's pipeline."""

import itertools
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.store.settings import Folder
from tests.benchmarks.inputs import KINDS, photo
from tests.benchmarks.stock import paper_pipeline
from tests.benchmarks.timing import median, moments_of_lines, pace, run_until
from tests.server.peers import Client

WAYS = (
    "check --quick",
    "check",
    "API, one",
    "window, one",
    "window, many",
    "socket, one",
    "watcher, many",
)


class Ways:
    """Each method gives seconds for one picture."""

    def __init__(self, app, top):
        self._app, self._watched = app, top / "watched"
        self._watched.mkdir()
        app.profile.change(trusted_sites=["example.org"])  # It is checked, and nobody is asked.
        app.preferences.set_folders([Folder(path=self._watched)])
        self._client = Client(app.server.pairing_code()).authenticate()
        self._finished, self._ids = [], itertools.count(1)
        submit = app.guard.submit_check

        def timed(*arguments, **options):
            job = submit(*arguments, **options)
            job.add_done_callback(lambda _: self._finished.append(time.perf_counter()))
            return job

        app.guard.submit_check = timed

    def command(self, files, *options):
        return pace(moments_of_lines("privacy_guard", "check", "--json", *options, *files))

    def window(self, files):
        app, done = self._app, []
        app.batches.clear()
        self._finished.clear()
        connection = app.batches.finished.connect(done.append)
        app.batches.check_paths(files)
        run_until(lambda: done, every=0.002 if len(files) == 1 else 0.1)
        app.batches.finished.disconnect(connection)
        app.presenter.close_all()
        return len(files) > 1 and pace(self._finished)

    def socket(self, file):
        def upload(data):
            self._client.check(next(self._ids), data)
            while self._client.receive()["type"] == "state":
                pass

        with ThreadPoolExecutor() as browser:
            timing = browser.submit(median, upload, file.read_bytes())
            run_until(timing.done, every=0.1)
        return timing.result()

    def watcher(self, album, count):
        self._finished.clear()
        moved = album.rename(self._watched / album.name)
        run_until(lambda: len(self._finished) == count, every=0.1)
        shutil.rmtree(moved)
        return pace(self._finished)


def main(top, count):
    stock, app = paper_pipeline(), App(paths.models_dir())
    app.start()
    run_until(lambda: app.starter.readiness.state == "ready")
    ways = Ways(app, top)
    print(f"Milliseconds for a picture, and the ratio to stock. Many is {count}.")
    print(f"{'':14}{'stock':>6}" + "".join(f"{way:>15}" for way in WAYS))
    for name, (size, suffix) in KINDS.items():
        file, album = photo(size, suffix, top), top / name
        album.mkdir()
        files = [shutil.copy(file, album / f"{n}.{suffix}") for n in range(count)]
        baseline = median(stock, file, rounds=7)
        times = (
            ways.command(files, "--quick"),
            ways.command(files),
            median(app.guard.check, file),
            median(ways.window, [file], rounds=3),
            ways.window(files),
            ways.socket(file),
            ways.watcher(album, count),
        )
        cells = "".join(f"{t * 1e3:8.0f} ({t / baseline:.2f})" for t in times)
        print(f"{name:14}{baseline * 1e3:6.0f}{cells}", flush=True)
    app.stop()
