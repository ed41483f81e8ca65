"""The child process that holds decoders and models, so that a bad file can't take the app down."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from privacy_guard.checking.jobs import Config, Job, Reply, SoFar
from privacy_guard.errors import GuardError

_NICER = 10
# Not multiprocessing, which would run the caller's script again. Ctrl+C reaches the whole process
# group, and is ignored because the app does the stopping.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from privacy_guard.checking.serving import serve; serve()"
)


class WorkerCrashedError(GuardError):
    """The process died by itself."""


class Worker:
    """The app's handle on the process. Use it from one thread; `kill` is safe from any.

    On Linux the process ends with the thread that started it.
    """

    def __init__(self) -> None:
        flags = ["-I" if sys.flags.isolated else "-P", f"-Xutf8={sys.flags.utf8_mode}"]
        self._process = subprocess.Popen(
            [sys.executable, *flags, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self.pid = self._process.pid
        self.is_used = False
        self.is_lowered = False
        self.so_far = SoFar()
        """The findings that the process has sent so far for the current job."""

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def load(self, config: Config, seconds: float) -> Reply:
        return self._exchange(config, seconds, "loading_timed_out", "loading_crashed")

    def run(self, job: Job, seconds: float) -> Reply:
        self.is_used = True
        return self._exchange(job, seconds, "check_timed_out", "check_crashed")

    def lower_priority(self) -> None:
        """This is permanent: only an administrator could raise it again."""
        import psutil

        self.is_lowered = True
        with suppress(psutil.Error, OSError):
            process = psutil.Process(self.pid)
            if sys.platform == "win32":  # There, an environment's Python starts the real one.
                for each in (process, *process.children()):
                    each.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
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
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # Part of a job may be left unsent.
            self._requests.close()

    def _exchange(self, request: object, seconds: float, timed_out: str, crashed: str) -> Reply:
        """`timed_out` and `crashed` are the codes of the errors to raise in those cases."""
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()  # This unblocks both a send and a receive.

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(request, self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()
            while isinstance(message := pickle.load(self._replies), SoFar):
                self.so_far = message
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            if expired.is_set():
                raise GuardError(timed_out, seconds=seconds) from error
            raise WorkerCrashedError(crashed) from error
        finally:
            timer.cancel()
        if isinstance(message, GuardError):
            raise message
        assert isinstance(message, Reply)
        return message
