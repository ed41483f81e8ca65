"""Time what the extension and the socket add to the check of a 5 MB photo.

The page times a pasted file, from the key press to its own paste listener. "Added" is that time,
less the app's check and less the median of plain pastes on the same page with the site paused.
"""

import contextlib
import os
import statistics
import tempfile
import time
from pathlib import Path

from privacy_guard import paths
from privacy_guard.checking.jobs import Config
from privacy_guard.desktop.extension import put_in_folder
from tests.benchmarks.inputs import KINDS, photo
from tests.browser.browsers import Browser
from tests.browser.guard import RunningApp
from tests.browser.screen import Screen, as_files
from tests.browser.waiting import pause, until
from tests.browser.website import Website

ROUNDS = 40
BYTES = 5_000_000
STOPWATCH = """
    target.focus();
    target.onkeydown = (event) => (window.pressed = event.timeStamp);
    target.onpaste = (event) => {
        event.preventDefault();
        seen.push([performance.now() - pressed, event.clipboardData.files[0].size]);
    };
"""


def time_checks(guard):
    """Returns a list that gains the milliseconds of each check."""
    review, times = guard.app.reviewer.review, []

    def timed(upload, on_asking):
        start = time.perf_counter()
        answer = review(upload, on_asking)
        answer.add_done_callback(lambda _: times.append(1000 * (time.perf_counter() - start)))
        return answer

    guard.app.reviewer.review = timed
    return times


def time_pastes(browser, guard, path, paused):
    browser.open_own_page()
    browser.ask("pause", site=browser.website.origin, paused=paused)
    browser.open("paste")
    browser.run(STOPWATCH)
    browser.screen.copy(as_files([path]))
    pause(5)  # A browser is busy for a while after it starts.
    for count in range(1, ROUNDS + 1):
        browser.screen.do("key", "ctrl+v")
        pause(0.5)
        until(lambda: len(browser.seen()) == count, "the paste")  # noqa: B023
        guard.uploads.clear()
    times, sizes = zip(*browser.seen(), strict=True)
    assert set(sizes) == {path.stat().st_size}
    return times


def measure(browser, guard, checks, path):
    checks.clear()
    plain = statistics.median(time_pastes(browser, guard, path, paused=True))
    totals = time_pastes(browser, guard, path, paused=False)
    added = [total - check - plain for total, check in zip(totals, checks, strict=True)]
    print(
        f"| {browser.name} {browser.driver.capabilities['browserVersion']} | {plain:.0f} "
        f"| {statistics.median(checks):.0f} | {statistics.median(added):.0f} "
        f"| {statistics.quantiles(added, n=10)[-1]:.0f} |"
    )


def main(top):
    with contextlib.ExitStack() as stack:

        def folder():
            return Path(tempfile.mkdtemp(dir=top))

        path = photo(*KINDS["12 MP JPEG"], folder())
        # Bytes after a JPEG's end cost as much to carry as any others.
        path.write_bytes(path.read_bytes().ljust(BYTES, b"\0"))
        screen = stack.enter_context(Screen(folder()))
        website = stack.enter_context(Website(folder()))
        guard = RunningApp(Config(paths.models_dir()), folder())
        stack.callback(guard.stop)
        guard.start()
        checks = time_checks(guard)

        print(f"{path.stat().st_size / 1e6:.1f} MB, {ROUNDS} pastes, load {os.getloadavg()[0]:.1f}")
        print("| Browser | Plain paste, ms | Check | Added, median | Added, 90th percentile |")
        print("|---|---|---|---|---|")
        for name in ["chromium", "firefox"]:
            browser = Browser(name, screen, website, put_in_folder(folder()), folder())
            with browser.driver:
                browser.pair(guard.server.pairing_code())
                measure(browser, guard, checks, path)
