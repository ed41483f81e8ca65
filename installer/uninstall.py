"""Removal. It deletes what the receipt lists and what the app is known to write, and no more."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from installer import entries, systems
from installer.console import confirm, say
from installer.environment import Environment
from installer.receipt import Receipt, sole_access
from privacy_guard.desktop import autostart
from privacy_guard.errors import ToolError

_WORKING = (
    "app.lock",
    "app.pid",
    "launches",
    "tmp????????.part",
    "extension",
    "feature-cache",
    "models",
)
_DATABASES = ("history", "corrections", "seen", "seen-by-watch")
_PERSONAL = (
    *("settings.json", "browsers.json", "browsers.unreadable"),
    *("settings.json.damaged-*", "browsers.json.damaged-*"),
    *(f"{name}.sqlite*" for name in _DATABASES),
)
HOLDING = "Moved out"
_QUESTION = "Also delete your settings, history, corrections and paired browsers?"


def quit_app(environment: Environment, data: str) -> bool:
    """Whether it was running."""
    code = 1
    with suppress(OSError):  # An environment whose Python has gone runs no app either.
        code = environment.run("-m", "privacy_guard", "quit", "--quiet", PRIVACY_GUARD_HOME=data)
    if code > 1:
        raise ToolError("Privacy Guard is still running, so nothing has been changed.")
    return code == 0


def uninstall(delete_data: bool | None) -> None:
    program = systems.program_folder()
    if not program.is_dir():
        raise ToolError("Privacy Guard is not installed for this user.")
    with sole_access(program):
        receipt = Receipt.load(program)
        data = Path(receipt.data) if receipt.data else None
        if delete_data is None:
            delete_data = bool(data and _found(data, _PERSONAL)) and confirm(_QUESTION, usual=False)
        if receipt.current:
            quit_app(Environment(program / receipt.current), receipt.data)
        else:  # The receipt is lost, or the install never ended.
            entries.record(_usual_entries(program), receipt)
        autostart.set_start_at_login(False)
        systems.set_on_path(program, False)
        entries.withdraw(receipt, but=entries.Entries())
        if data:
            _clear(data, receipt, delete_data)
        else:
            say("No record says where settings and models are, so any that exist are left.")
        # The receipt and the uninstaller go last, so that a removal that fails can be run again.
        for path in program.iterdir():
            if path.is_dir():
                _delete(path)
    os.chdir(Path.home())
    _delete(program)
    entries.remove_empty_folders(receipt)
    say("Privacy Guard has been removed. Remove its extension from your browsers too.")


def _usual_entries(program: Path) -> entries.Entries:
    usual = systems.entries_for(program, "")
    entries.leave_foreign_links(usual)
    return usual


def _clear(data: Path, receipt: Receipt, delete_data: bool) -> None:
    doomed = _found(data, _WORKING + _PERSONAL * delete_data)
    strangers = {*_found(data, ("*",))} - {*_found(data, (*_WORKING, *_PERSONAL, HOLDING))}
    if strangers and "PRIVACY_GUARD_HOME" in receipt.variables:
        # The app shares this folder, so one in it named "models" may not be the app's alone.
        doomed = [path for path in doomed if not path.is_dir()]
    if "PRIVACY_GUARD_MODELS" in receipt.variables:
        doomed = [path for path in doomed if not Path(receipt.models).is_relative_to(path)]
        say(f"The models stay in {receipt.models}, since you chose that folder.")
    for path in doomed:
        _delete(path)
    # Neither goes unless it is empty.
    for folder in (data / HOLDING, data):
        with suppress(OSError):
            folder.rmdir()
    if (data / HOLDING).exists():
        say(f"The photos that you moved out are still in {data / HOLDING}")
    if _found(data, _PERSONAL):
        say(f"Your settings and history are kept in {data}")
    elif data.exists() and any(path.name != HOLDING for path in data.iterdir()):
        say(f"Files that may not be Privacy Guard's are left in {data}")


def _found(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern)]


def _delete(path: Path) -> None:
    """A link goes, and what it points to stays."""
    # Windows keeps the files of a program locked for a moment after it has been asked to quit.
    for patience in (1, 2, 4, 0):
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
            return
        except PermissionError:
            if not patience:
                raise
            time.sleep(patience)
