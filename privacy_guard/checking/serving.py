"""The worker process's own side: jobs in, replies out, and an end when the app ends."""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO, Literal

from privacy_guard.checking.jobs import Reply
from privacy_guard.errors import presentable

IDLE_SECONDS = 20

_PAUSE_SECONDS = 1
_SET_PARENT_DEATH_SIGNAL = 1


def serve() -> None:
    if sys.platform == "linux":  # This works even while a decoder keeps every thread from running.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    requests, replies = _take_over(0, "rb"), _take_over(1, "wb")
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()

    def send(message: object) -> None:
        try:
            pickle.dump(message, replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
        except OSError:  # The app has gone.
            os._exit(0)

    config = jobs.get()
    try:
        from privacy_guard.checking.pipeline import Pipeline

        pipeline = Pipeline(config, send)
    except Exception as error:
        send(presentable(error, "loading_failed"))
        os._exit(0)
    runtime = pipeline.runtime
    send(Reply(None, runtime.device, runtime.notice))
    while True:
        job = _next(jobs, [(_PAUSE_SECONDS, pipeline.rest), (IDLE_SECONDS, pipeline.sleep)])
        try:
            send(Reply(pipeline.run(job), runtime.device, runtime.notice))
        except Exception as error:
            send(presentable(error, "check_failed"))
        del job  # An idle worker holds no photo.


def _next(jobs: queue.SimpleQueue[Any], chores: Iterable[tuple[float, Callable[[], None]]]) -> Any:
    """Each chore is done if no job has come in so many seconds more."""
    for seconds, chore in chores:
        with suppress(queue.Empty):
            return jobs.get(timeout=seconds)
        chore()
    return jobs.get()


def _take_over(descriptor: int, mode: Literal["rb", "wb"]) -> BinaryIO:
    """Move a standard stream out of the reach of libraries that would read or print on it."""
    stream = open(os.dup(descriptor), mode)  # noqa: SIM115 (it lasts as long as the process)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _listen(requests: BinaryIO, jobs: queue.SimpleQueue[Any]) -> None:
    """The pipe closes however the app ends, and this thread notices even during a check."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)
