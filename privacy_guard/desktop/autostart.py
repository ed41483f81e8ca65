"""Start at login, in each system's own way."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.parsers.expat import ExpatError

from privacy_guard.desktop import launching, registry
from privacy_guard.desktop.launching import ID, NAME
from privacy_guard.errors import GuardError
from privacy_guard.store.files import write_private

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Task Manager leaves the entry alone when it turns it off, and sets the lowest bit of a value here.
_APPROVED_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
# A Linux desktop's own settings add one of these lines.
_TURNED_OFF = re.compile(r"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)


def desktop_entry(words: list[str]) -> bytes:
    line = launching.exec_line(words)
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName={NAME}\nIcon={ID}\nExec={line}\n")


def launch_agent(words: list[str]) -> bytes:
    # Without a process type, launchd throttles the job's use of the processor and the disk.
    return plistlib.dumps(
        {"Label": ID, "ProgramArguments": words, "RunAtLoad": True, "ProcessType": "Interactive"}
    )


def entry_file() -> Path:
    """On Linux and macOS."""
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{ID}.plist"
    return launching.xdg_folder("XDG_CONFIG_HOME", ".config") / "autostart" / f"{ID}.desktop"


def login_command() -> list[str] | None:
    """What runs at login. None if it is off, here or in the system's own settings."""
    try:
        if sys.platform == "win32":
            line, approval = registry.read(_RUN_KEY, NAME), registry.read(_APPROVED_KEY, NAME)
            if not line or (approval and approval[0] & 1):
                return None
            return [word.strip('"') for word in shlex.split(line, posix=False)]
        entry = entry_file().read_bytes()
        if sys.platform == "darwin":
            return list(plistlib.loads(entry)["ProgramArguments"])
        text = os.fsdecode(entry)
        [line, *_] = re.findall("^Exec=(.*)", text, re.MULTILINE)
        return None if _TURNED_OFF.search(text) else launching.exec_words(line)
    except OSError, ValueError, LookupError, ExpatError:
        return None


def starts_at_login() -> bool:
    return login_command() is not None


def set_start_at_login(wanted: bool, installed_in: Path | None = None) -> None:
    folder = installed_in or launching.installed_folder()
    words = [*launching.command(folder), "open", "--background"]
    try:
        if sys.platform == "win32":
            registry.delete(_APPROVED_KEY, NAME)
            if wanted:
                registry.write(_RUN_KEY, NAME, subprocess.list2cmdline(words))
            else:
                registry.delete(_RUN_KEY, NAME)
        elif wanted:
            entry = launch_agent if sys.platform == "darwin" else desktop_entry
            write_private(entry_file(), entry(words))
        else:
            entry_file().unlink(missing_ok=True)
    except OSError as error:
        raise GuardError("login_not_changed", cause=error) from error
