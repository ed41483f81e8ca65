"""Run work that waits for futures, with no thread waiting."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

type Steps[T] = Generator[Sequence[Future[Any]], None, T]
"""Each step yields the futures that the next one needs."""


def run_steps[T](
    steps: Steps[T], later: Callable[[Callable[[], None]], None] = lambda step: step()
) -> Future[T]:
    """Cancelling the result cancels what it waits for, and the other way round.

    `later` runs each step. By default a step runs on the thread that finished the wait before it.
    """
    result: Future[T] = Future()

    def advance(awaited: Sequence[Future[Any]] = ()) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                if result.done() or any(future.cancelled() for future in awaited):
                    result.cancel()
                    steps.close()
                    return
                needed = next(steps)
            except StopIteration as end:
                result.set_result(end.value)
            except Exception as error:  # Lost in a callback, it would keep the caller waiting.
                result.set_exception(error)
            else:
                result.add_done_callback(lambda _: [future.cancel() for future in needed])
                _when_all_done(needed, lambda: later(lambda: advance(needed)))

    later(advance)
    return result


def result_of[T](future: Future[T]) -> Steps[T]:
    yield [future]
    return future.result()


def results_of[T](futures: Sequence[Future[T]]) -> Steps[list[T]]:
    yield futures
    return [future.result() for future in futures]


def _when_all_done(futures: Sequence[Future[Any]], then: Callable[[], None]) -> None:
    others = threading.Semaphore(len(futures))

    def count(_: object = None) -> None:
        if not others.acquire(blocking=False):
            then()

    for future in futures:
        future.add_done_callback(count)
    count()
