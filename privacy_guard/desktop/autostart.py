"""Start at login, in each system's own way."""

import os
import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from privacy_guard.errors import GuardError
from privacy_guard.store.files import write_private

_NAME = "Privacy Guard"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_KEPT_VARIABLES = ("PRIVACY_GUARD_HOME", "PRIVACY_GUARD_MODELS")


def command() -> list[str]:
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    words = [str(windowless if windowless.exists() else python), "-P", "-m", "privacy_guard"]
    variables = [f"{name}={os.environ[name]}" for name in _KEPT_VARIABLES if os.environ.get(name)]
    prefix = ["/usr/bin/env", *variables] if variables and os.name == "posix" else []
    return [*prefix, *words, "open", "--background"]


def desktop_entry(words: list[str]) -> bytes:
    """Arguments are quoted for Exec, and then the line is escaped once more as a string."""
    quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in words)
    line = " ".join(quoted).replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName={_NAME}\nExec={line}\n")


def launch_agent(words: list[str]) -> bytes:
    return plistlib.dumps({"Label": "privacy-guard", "ProgramArguments": words, "RunAtLoad": True})


def _entry_file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / "privacy-guard.plist"
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "autostart" / "privacy-guard.desktop"


def starts_at_login() -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False
    return _entry_file().is_file()


def set_start_at_login(wanted: bool) -> None:
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                if wanted:
                    line = subprocess.list2cmdline(command())
                    winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
                elif starts_at_login():
                    winreg.DeleteValue(key, _NAME)
        elif wanted:
            entry = launch_agent if sys.platform == "darwin" else desktop_entry
            write_private(_entry_file(), entry(command()))
        else:
            _entry_file().unlink(missing_ok=True)
    except OSError as error:
        raise GuardError(f"Start at login can't be changed: {error.strerror}.") from error
