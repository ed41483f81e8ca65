"""Stopwatches."""

import itertools
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QTimer


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def median(action, *arguments, rounds=5):
    action(*arguments)  # Warm.
    return statistics.median(seconds(action, *arguments) for _ in range(rounds))


def pace(moments):
    """Seconds for each result after the first, which pays for the start."""
    return (moments[-1] - moments[0]) / (len(moments) - 1)


def moments_of_lines(module, *arguments):
    """Seconds from a program's launch to each line that it prints."""
    start, command = time.perf_counter(), [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as program:
        return [time.perf_counter() - start for _ in program.stdout]


def run_for(duration):
    loop = QEventLoop()
    QTimer.singleShot(int(duration * 1000), loop.quit)
    loop.exec()


def run_until(condition=lambda: True, every=0.02):
    run_for(every)
    while not condition():
        run_for(every)


@contextmanager
def stalls(name):
    """Prints the longest time between two ticks of a 5 ms timer."""
    ticks, timer = [], QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    run_until()
    yield
    run_until()
    timer.stop()
    longest = max(after - before for before, after in itertools.pairwise(ticks))
    print(f"{name:32} {ticks[-1] - ticks[0]:6.1f} s, longest stall {longest * 1e3:3.0f} ms")
