"""Resident memory of all the app's processes: idle, after work, and on the largest picture."""

import subprocess
import sys
import time

import psutil

from privacy_guard import paths
from privacy_guard.checking.checker import REST_SECONDS
from privacy_guard.store.profile import Profile
from tests.benchmarks.inputs import KINDS, photo
from tests.command import resident_bytes, run
from tests.conftest import DATA
from tests.samples import until

COMMAND = [sys.executable, "-m", "privacy_guard"]


def show(when, size):
    print(f"{when:44}{size / 1e6:6.0f} MB", flush=True)


def main(top):
    files = [photo(*KINDS[kind], top) for kind in ("12 MP JPEG", "4K screenshot")]
    profile = Profile(paths.data_dir(), print)
    profile.change(welcomed=True)
    with subprocess.Popen(COMMAND) as app:
        time.sleep(10)
        show("Idle after start", resident_bytes(app.pid))
        run(*files)
        until(lambda: len(profile.history.recent(9)) == len(files))
        time.sleep(2)
        show("Just after a photo and a 4K screenshot", resident_bytes(app.pid))
        time.sleep(REST_SECONDS + 5)
        show(f"Idle {REST_SECONDS} s later", resident_bytes(app.pid))
        app.terminate()
    if (huge := DATA / "camera" / "200MP.heic").is_file():
        peak = 0
        with psutil.Popen([*COMMAND, "check", huge], stdout=subprocess.DEVNULL) as check:
            while check.poll() is None:
                peak = max(peak, resident_bytes(check.pid))
                time.sleep(0.02)
        show("Peak while checking a 200 MP HEIC", peak)
