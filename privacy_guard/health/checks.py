"""The checks that `doctor` and the status page share."""

import os
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from privacy_guard import wording
from privacy_guard.browser.server import HOST, Browser
from privacy_guard.checking.status import State, Status
from privacy_guard.desktop import autostart
from privacy_guard.desktop.extension import is_outdated
from privacy_guard.desktop.qt_libraries import require_libraries
from privacy_guard.device import Device
from privacy_guard.errors import GuardError, SetupNeededError
from privacy_guard.health import stored
from privacy_guard.health.diagnosis import Level, Line, fault, fine, note
from privacy_guard.store.pairings import Pairings
from privacy_guard.store.settings import Settings

_CONNECT = "Choose “Connect a browser” in the app"
_REINSTALL = "run “python run.py install” again"


@dataclass(frozen=True)
class Facts:
    """The facts that the checks start from. Only the running app knows the last three."""

    data: Path
    settings: Settings
    checker: Status
    app: psutil.Process | None
    pause: str = ""
    browsers: Sequence[Browser] | None = None
    browser_problem: GuardError | None = None


@dataclass(frozen=True)
class Topic:
    name: str
    lines: tuple[Line, ...]

    @property
    def level(self) -> Level:
        return max(line.level for line in self.lines)


def examine(facts: Facts, seconds: float = 10) -> list[Topic]:
    """Blocks for `seconds` at most, even if a folder lies on a network drive that hangs."""
    checks: dict[str, Callable[[Facts], Iterator[Line]]] = {
        "App": _app,
        "Models": _models,
        "Device": _device,
        "Socket": _socket,
        "Browsers": _browsers,
        "Folders": lambda facts: stored.folders(facts.settings.folders),
        "Start at login": _login,
        "Stored files": lambda facts: stored.stored(facts.data),
    }
    deadline = time.monotonic() + seconds
    answers = {name: _begin(partial(check, facts)) for name, check in checks.items()}
    return [Topic(name, _await(answer, deadline)) for name, answer in answers.items()]


def conclusion(topics: Sequence[Topic]) -> str:
    faults = sum(line.level is Level.FAULT for topic in topics for line in topic.lines)
    return f"{wording.count(faults, 'problem')} found" if faults else "No problems found"


def _begin(check: Callable[[], Iterator[Line]]) -> Future[tuple[Line, ...]]:
    answer: Future[tuple[Line, ...]] = Future()

    def work() -> None:
        try:
            answer.set_result(tuple(check()))
        except Exception as error:  # One check that breaks must not hide the others.
            remedy = "Mend that cause if you can, or restart Privacy Guard."
            answer.set_result((fault(f"This could not be examined ({error}).", remedy),))

    # Not in a pool, whose threads would keep the process from ending.
    threading.Thread(target=work, name="health", daemon=True).start()
    return answer


def _await(answer: Future[tuple[Line, ...]], deadline: float) -> tuple[Line, ...]:
    try:
        return answer.result(max(deadline - time.monotonic(), 0))
    except TimeoutError:
        return (fault("No answer came.", "A drive may hang. Reconnect it, and check again."),)


def _app(facts: Facts) -> Iterator[Line]:
    if facts.pause:
        yield note(f"{facts.pause}, so uploads go through unchecked.", "Choose Resume in the menu.")
    elif facts.app:
        yield fine("Running.")
    else:
        yield note("Not running, so uploads and folders are not checked.", "Start Privacy Guard.")
        try:
            require_libraries()
        except GuardError as error:
            yield fault(error.title, error.remedy)


def _models(facts: Facts) -> Iterator[Line]:
    error = facts.checker.error
    if isinstance(error, SetupNeededError):
        yield fault(error.title, "Run “privacy-guard setup”, or press the button in the window.")
    elif error:
        yield fault(error.title, error.remedy or f"If a restart does not help, {_REINSTALL}.")
    elif facts.checker.state is State.LOADING:
        yield note("Not loaded yet.", "Photos wait until they are.")
    else:
        yield fine("Loaded, and right about the test picture.")


def _device(facts: Facts) -> Iterator[Line]:
    status = facts.checker
    if status.notice:
        remedy = f"Update the NVIDIA driver and {_REINSTALL}, or choose Processor in Settings."
        yield note(status.notice, remedy)
    elif status.device:
        where = "graphics card" if status.device is Device.CUDA else "processor"
        yield fine(f"Checks run on the {where}.")
    else:
        yield note("None is in use.", "One is chosen when the models have loaded.")


def _socket(facts: Facts) -> Iterator[Line]:
    port = Pairings(facts.data / "browsers.json").port
    # Asked of the system, since whatever answers on the port might be another program.
    sockets = facts.app.net_connections("tcp4") if facts.app else []
    if any(s.status == psutil.CONN_LISTEN and s.laddr == (HOST, port) for s in sockets):
        yield fine(f"Listening on port {port}, for this computer only.")
        return
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        yield fault(
            f"Port {port} is taken or blocked, so browsers can't reach Privacy Guard.",
            f"Close the program that uses it. Or: {_CONNECT}, then “Use another port”.",
        )
        return
    if facts.app:
        yield fault(f"Not listening on port {port}.", f"{_CONNECT}, then “Try again”.")
    else:
        yield fine(f"Port {port} is free.")


def _browsers(facts: Facts) -> Iterator[Line]:
    pairings = Pairings(facts.data / "browsers.json")
    if problem := facts.browser_problem or pairings.problem:
        yield fault(problem.title, problem.remedy)
    elif not pairings.browsers:
        yield note("None is paired, so uploads are not checked.", f"{_CONNECT}.")
    connected = {browser.id for browser in facts.browsers or () if browser.connected}
    for pairing in pairings.browsers:
        if facts.browsers is None:
            yield fine(f"{pairing.browser} is paired.")
        elif pairing.id in connected:
            yield fine(f"{pairing.browser} is connected.")
        else:
            remedy = "If it is open, see that the extension is still there and switched on."
            yield note(f"{pairing.browser} is paired, but not connected now.", remedy)
    if is_outdated(facts.data / "extension"):
        remedy = f"{_CONNECT}, which renews them. Then restart the browser."
        yield note("The extension's files are from another version.", remedy)


def _login(facts: Facts) -> Iterator[Line]:
    words = autostart.login_command()
    if words is None:
        yield note("Off, so a restart leaves you unguarded.", "Turn it on in Settings, General.")
    elif gone := [word for word in words if os.path.isabs(word) and not os.path.exists(word)]:
        yield fault(f"It starts {gone[0]}, which is gone.", "Turn it off and on again in Settings.")
    else:
        yield fine("On.")
