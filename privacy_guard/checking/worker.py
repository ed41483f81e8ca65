"""The child process that holds decoders and models, so that a bad file can't take the app down."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from privacy_guard.checking.jobs import Config, Job, Reply
from privacy_guard.errors import GuardError

_NICER = 10
_PAUSE_SECONDS = 1


class WorkerLostError(GuardError):
    """The process died, or hung and was ended."""


class WorkerCrashedError(WorkerLostError):
    """The process died by itself."""


class Worker:
    """The app's handle on the process. Use it from one thread; `kill` is safe from any."""

    def __init__(self, config: Config) -> None:
        # Spawned, not forked: neither Qt nor CUDA survives a fork.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, config), daemon=True)
        self._process.start()
        self.is_used = False
        self.is_lowered = False
        theirs.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def wait_until_loaded(self, seconds: float) -> Reply:
        with self._deadline(seconds, "Loading the model"):
            return self._receive()

    def run(self, job: Job, seconds: float) -> Reply:
        self.is_used = True
        with self._deadline(seconds, "The check"):
            self._pipe.send(job)
            return self._receive()

    def lower_priority(self) -> None:
        """For good: only an administrator could raise it again."""
        import psutil

        self.is_lowered = True
        with suppress(psutil.Error, OSError):
            process = psutil.Process(self._process.pid)
            if sys.platform == "win32":
                process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
                return
            lower = min(process.nice() + _NICER, 19)
            process.nice(lower)
            if sys.platform == "linux":  # There, each thread has a priority of its own.
                for thread in process.threads():
                    os.setpriority(os.PRIO_PROCESS, thread.id, lower)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self) -> Reply:
        message: Reply | GuardError = self._pipe.recv()
        if isinstance(message, GuardError):
            raise message
        return message

    @contextmanager
    def _deadline(self, seconds: float, activity: str) -> Iterator[None]:
        """Killing the process is what unblocks both a send and a receive."""
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        try:
            yield
        except (EOFError, OSError) as error:
            if expired.is_set():
                title = f"{activity} took over {seconds:g} seconds."
                raise WorkerLostError(title, "Try again.") from error
            raise WorkerCrashedError(f"{activity} stopped unexpectedly.", "Try again.") from error
        finally:
            timer.cancel()


def _serve(pipe: Connection, config: Config) -> None:
    # Ctrl+C reaches the whole process group, and stopping is the parent's business.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        try:
            from privacy_guard.checking.pipeline import Pipeline

            pipeline = Pipeline(config)
        except Exception as error:
            pipe.send(_presentable(error, "The model could not be loaded"))
            return
        runtime = pipeline.runtime
        pipe.send(Reply(None, runtime.device, runtime.notice))
        while True:
            if not pipe.poll(_PAUSE_SECONDS):
                pipeline.rest()
            job = pipe.recv()
            reply: Reply | GuardError
            try:
                reply = Reply(pipeline.run(job), runtime.device, runtime.notice)
            except Exception as error:
                reply = _presentable(error, "The check failed")
            del job  # An idle worker holds no photo.
            pipe.send(reply)
            del reply


def _presentable(error: Exception, what: str) -> GuardError:
    if isinstance(error, GuardError):
        return error
    return GuardError(f"{what} ({type(error).__name__}: {error}).")
