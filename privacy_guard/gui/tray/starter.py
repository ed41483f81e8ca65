"""Whether the app can check photos, and getting it there: set-up, loading, and trying again."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from privacy_guard.checking.status import State, Status
from privacy_guard.device import Device
from privacy_guard.errors import SetupNeededError
from privacy_guard.guard import Guard
from privacy_guard.networks.catalog import all_backbones
from privacy_guard.networks.setup import Progress, download_lines, size_text


@dataclass(frozen=True)
class Readiness:
    state: State
    title: str
    detail: str = ""
    action: str = ""
    """The label of the button that `Starter.act` belongs to, if there is one."""
    progress: Progress | None = None


class Starter(QObject):
    changed = Signal()

    def __init__(self, guard: Guard, models_dir: Path) -> None:
        super().__init__()
        self.readiness = Readiness(State.LOADING, "Loading the model…")
        self._guard = guard
        self._backbones = all_backbones(models_dir)
        self._needs_setup = not all(backbone.is_prepared for backbone in self._backbones)
        self._failure: Readiness | None = None

        # Set-up runs in its own process: it can be stopped, and torch's memory goes with it.
        self._setup = QProcess(self)
        self._setup.setProgram(sys.executable)
        self._setup.setArguments(["-P", "-m", "privacy_guard", "setup", "--json"])
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PRIVACY_GUARD_MODELS", str(models_dir))
        self._setup.setProcessEnvironment(environment)
        self._setup.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._setup.readyReadStandardOutput.connect(self._read_setup)
        self._setup.finished.connect(self._setup_ended)
        self._setup.errorOccurred.connect(self._setup_broke)

    def start(self) -> None:
        if not self._needs_setup:
            self._guard.start()
        elif lines := download_lines(self._backbones):
            size = size_text(sum(b.size for b in self._backbones if not b.is_downloaded))
            detail = (
                "Photos are checked on this computer and never leave it. For that, the app needs "
                "these models from huggingface.co. After that it works offline.\n\n"
            )
            title = "One download, and you are ready"
            self._show(
                Readiness(State.FAILED, title, detail + "\n".join(lines), f"Download {size}")
            )
        else:
            self.act()

    def act(self) -> None:
        if self._setup.state() != QProcess.ProcessState.NotRunning:
            self._fail("Set-up is paused.", "It will go on where it stopped.", "Continue")
            self._setup.kill()
        elif self._needs_setup:
            self._failure = None
            self._show_progress(Progress("Starting set-up"))
            self._setup.start()
        else:
            self._guard.start()

    def stop(self) -> None:
        self._setup.kill()
        self._setup.waitForFinished()

    def show_status(self, status: Status) -> None:
        if error := status.error:
            self._needs_setup = isinstance(error, SetupNeededError)
            if self._needs_setup:
                self._show(Readiness(State.FAILED, error.title, "Set-up can mend it.", "Repair"))
            else:
                self._show(Readiness(State.FAILED, error.title, error.remedy, "Try again"))
        elif status.state is State.READY:
            where = "graphics card" if status.device is Device.CUDA else "processor"
            self._show(Readiness(State.READY, f"Ready, using the {where}", status.notice))
        else:
            self._show(Readiness(State.LOADING, "Loading the model…"))

    def _show(self, readiness: Readiness) -> None:
        self.readiness = readiness
        self.changed.emit()

    def _show_progress(self, now: Progress) -> None:
        detail = f"{size_text(now.done)} of {size_text(now.total)}" if now.total else ""
        self._show(Readiness(State.LOADING, f"{now.step}…", detail, "Pause", now))

    def _fail(self, title: str, detail: str, action: str = "Try again") -> None:
        self._failure = Readiness(State.FAILED, title, detail, action)

    def _read_setup(self) -> None:
        while self._setup.canReadLine():
            line = bytes(self._setup.readLine().data())
            if not line.startswith(b"{"):
                continue  # Some library's chatter.
            message = json.loads(line)
            if "error" in message:
                self._fail(message["error"], message["remedy"])
            else:
                self._show_progress(Progress(**message))

    def _setup_broke(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._setup_ended(1, QProcess.ExitStatus.CrashExit)

    def _setup_ended(self, code: int, how: QProcess.ExitStatus) -> None:
        if code == 0 and how == QProcess.ExitStatus.NormalExit:
            self._needs_setup = False
            self._guard.start()
            return
        remedy = "It needs about 2 GB of free memory. Close other programs and try again."
        crashed = Readiness(State.FAILED, "Set-up stopped unexpectedly.", remedy, "Try again")
        self._show(self._failure or crashed)
