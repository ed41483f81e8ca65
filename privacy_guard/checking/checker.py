"""One queue in front of one worker, for every way into the app."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from privacy_guard.checking.jobs import (
    CheckJob,
    Config,
    CopyJob,
    Depth,
    Job,
    PreviewJob,
    Result,
    SoFar,
)
from privacy_guard.checking.results import Bitmap, Checked, SafeCopy
from privacy_guard.checking.status import Priority, State, Status
from privacy_guard.checking.worker import Worker, WorkerCrashedError
from privacy_guard.device import Device
from privacy_guard.errors import GuardError, presentable
from privacy_guard.media.source import Source

LOAD_SECONDS = 300
JOB_SECONDS = 120
REST_SECONDS = 120
"""After this long without a job, a fresh worker replaces a used one. That gives back the memory of
the text reader and of large pictures, and leaves no trace of them in it."""

# The detector looks at every frame of an animation, some of them several times.
_THOROUGH_TIME = 5
_LONG_SCAN = 12
_REST_AFTER_SCAN = 3
_LOOK_AHEAD = {Device.CPU: 1, Device.CUDA: 16}

Watched = Callable[[], tuple[str, ...]]
"""Gives the user's own details. It is asked when a job's turn comes, which may be hours later."""


class Checker:
    """Jobs wait until `start` has loaded the model. Each gets a result, unless it is cancelled.

    `on_status` and the futures' callbacks run on the checker's own thread.
    """

    def __init__(
        self,
        config: Config,
        on_status: Callable[[Status], None] = lambda status: None,
        job_seconds: float = JOB_SECONDS,
        rest_seconds: float = REST_SECONDS,
    ) -> None:
        self.status = Status(State.LOADING)
        self._config = config
        self._on_status = on_status
        self._job_seconds = job_seconds
        self._rest_seconds = rest_seconds
        self._looking_ahead = False
        self._unhurried = 0
        self._idle_since = 0.0
        self._queue: list[tuple[Priority, int, Job, Watched, Future[Any]]] = []
        self._order = itertools.count()
        self._changed = threading.Condition()
        self._load_wanted = False
        self._stopping = False
        self._worker: Worker | None = None
        self._thread = threading.Thread(target=self._work, name="checker", daemon=True)

    @property
    def is_started(self) -> bool:
        return self._thread.ident is not None

    def configure(self, config: Config) -> None:
        """Change the model or device. The check under way finishes with the old one."""
        changed, self._config = config != self._config, config
        if changed and self.is_started:
            self.start()

    def start(self) -> None:
        """Load the model without blocking. Call it again to retry after a failure."""
        with self._changed:
            self._load_wanted = True
            self._changed.notify_all()
            if not self.is_started:
                self._thread.start()

    def wait_until_loaded(self) -> Status:
        with self._changed:
            self._changed.wait_for(
                lambda: (
                    self._stopping or not (self._load_wanted or self.status.state is State.LOADING)
                )
            )
            return self.status

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            waiting, self._queue = self._queue, []
            if self._worker:
                self._worker.kill()
            self._changed.notify_all()
        for *_, future in waiting:
            future.cancel()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join()

    def check(
        self,
        source: Source,
        priority: Priority = Priority.WAITING,
        thumbnail_side: int = 0,
        depth: Depth = Depth.NORMAL,
        watched: Watched = tuple,
    ) -> Future[Checked]:
        return self._submit(CheckJob(source, thumbnail_side, depth), priority, watched)

    def copy(
        self, job: CopyJob, priority: Priority = Priority.WAITING, watched: Watched = tuple
    ) -> Future[SafeCopy | GuardError]:
        """A copy in memory, checked again, or the reason why there is none."""
        return self._submit(job, priority, watched)

    def preview(self, source: Source, frame: int, side: int) -> Future[Bitmap | None]:
        return self._submit(PreviewJob(source, frame, side), Priority.WAITING)

    def _submit(self, job: Job, priority: Priority, watched: Watched = tuple) -> Future[Any]:
        future: Future[Any] = Future()
        with self._changed:
            if self._stopping:
                future.cancel()
            else:
                heapq.heappush(self._queue, (priority, next(self._order), job, watched, future))
                self._changed.notify_all()
        return future

    def _work(self) -> None:
        while not self._stopping:
            try:
                self._step()
            except Exception as error:  # If this thread died, every upload would wait for ever.
                self._set_status(Status(State.FAILED, error=presentable(error, "unexpected")))
        if self._worker:
            self._worker.close()

    def _step(self) -> None:
        with self._changed:
            woken = self._changed.wait_for(
                lambda: self._stopping or self._load_wanted or self._queue, self._patience()
            )
            if self._stopping:
                return
            # A worker that died while idle is no fault of the next picture.
            died = self._worker is not None and not self._worker.is_alive()
            if self._load_wanted or (died and self.status.state is State.READY):
                self._load_wanted = False
                self.status = Status(State.LOADING)
                entry = None
            else:
                entry = heapq.heappop(self._queue) if woken else None
        if entry is None:
            self._load()
            return
        priority, _, job, watched, future = entry
        job = job if isinstance(job, PreviewJob) else replace(job, watched=watched())
        if future.set_running_or_notify_cancel():
            future.set_result(self._run(job, priority))
            self._idle_since = time.monotonic()

    def _patience(self) -> float | None:
        """How long the worker may idle before it is replaced."""
        worker = self._worker
        if not worker or self.status.state is not State.READY:
            return None
        if worker.is_lowered:
            return min(_REST_AFTER_SCAN, self._rest_seconds)
        # Starting on CUDA takes seconds, which the next person would have to wait.
        return self._rest_seconds if worker.is_used and self.status.device is Device.CPU else None

    def _load(self) -> None:
        if self.status.state is State.LOADING:
            self._announce(self.status)
        try:
            with self._changed:
                if self._stopping:
                    return
                if self._worker:
                    self._worker.close()
                    self._worker = None
                worker = self._worker = Worker()
            reply = worker.load(self._config, LOAD_SECONDS)
        except Exception as error:
            self._set_status(Status(State.FAILED, error=presentable(error, "loading_failed")))
        else:
            self._set_status(Status(State.READY, reply.device, reply.notice))

    def _note(self, priority: Priority, worker: Worker) -> None:
        """Lower the worker's priority during a long run of files that nobody waits for."""
        if time.monotonic() - self._idle_since > _REST_AFTER_SCAN or priority is Priority.WAITING:
            self._unhurried = 0
        self._unhurried += 1
        if self._unhurried > _LONG_SCAN and not worker.is_lowered:
            worker.lower_priority()

    def _upcoming(self) -> tuple[Path, ...]:
        with self._changed:
            count = _LOOK_AHEAD[self.status.device or Device.CPU]
            jobs = [job for _, _, job, *_ in heapq.nsmallest(count, self._queue)]
        contents = [job.source.content for job in jobs if isinstance(job, CheckJob)]
        return tuple(content for content in contents if isinstance(content, Path))

    def _run(self, job: Job, priority: Priority, alone: bool = False) -> Result:
        if self.status.error or not (worker := self._worker):
            return job.failed(self.status.error or GuardError("closed"), SoFar())
        shared, worker.so_far = self._looking_ahead, SoFar()
        try:
            self._note(priority, worker)
            upcoming = self._upcoming() if isinstance(job, CheckJob) and not alone else ()
            self._looking_ahead = bool(upcoming)
            shared |= self._looking_ahead
            sent = replace(job, upcoming=upcoming) if isinstance(job, CheckJob) else job
            is_thorough = not isinstance(job, PreviewJob) and job.depth is Depth.THOROUGH
            reply = worker.run(sent, self._job_seconds * (_THOROUGH_TIME if is_thorough else 1))
        except Exception as error:
            self._looking_ahead = False
            if isinstance(error, WorkerCrashedError) and shared and not self._stopping:
                # Another file was being decoded too, and may have been the cause.
                self._load()
                return self._run(job, priority, alone=True)
            # Whatever went wrong in there, the next picture gets a fresh process.
            self.start()
            return job.failed(presentable(error, "check_failed"), worker.so_far)
        self._set_status(Status(State.READY, reply.device, reply.notice))
        result = reply.result
        if isinstance(result, GuardError):
            return job.failed(result, worker.so_far)
        if isinstance(result, Checked):
            return replace(result, source=replace(job.source, checksum=result.source.checksum))
        return result

    def _set_status(self, status: Status) -> None:
        with self._changed:
            if status == self.status or self._stopping:
                return
            self.status = status
            self._changed.notify_all()
        self._announce(status)

    def _announce(self, status: Status) -> None:
        with suppress(Exception):  # A listener's fault must not cost a job its result.
            self._on_status(status)
