"""How a desktop names and starts the app. The installer uses this too, with nothing installed."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

NAME = "Privacy Guard"
ID = "privacy-guard"
"""Of the desktop entry, by which Wayland finds a window's icon, and of the command."""
WINDOWLESS = "privacy-guard-app"
"""The command that opens no console on Windows."""
UNINSTALLER = "uninstall.pyz"

_KEPT_VARIABLES = ("PRIVACY_GUARD_HOME", "PRIVACY_GUARD_MODELS")


def installed_folder() -> Path | None:
    """Where the installer has put the code that is running, if it has."""
    folder = Path(sys.prefix).parent
    return folder if (folder / UNINSTALLER).is_file() else None


def launcher_in(folder: Path) -> Path:
    """Its path stays the same through upgrades."""
    return folder / "bin" / (f"{WINDOWLESS}.exe" if sys.platform == "win32" else ID)


def chosen_folders() -> dict[str, str]:
    values = {name: os.environ.get(name) for name in _KEPT_VARIABLES}
    return {name: os.path.abspath(os.path.expanduser(at)) for name, at in values.items() if at}


def command(folder: Path | None) -> list[str]:
    """Starts the app that is installed in the folder, or else the code that is running."""
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    running = [str(windowless if windowless.exists() else python), "-P", "-m", "privacy_guard"]
    words = [str(launcher_in(folder))] if folder else running
    # A desktop starts programs in another folder, and without the variables of a shell.
    kept = [f"{name}={value}" for name, value in chosen_folders().items()]
    return ["/usr/bin/env", *kept, *words] if kept and sys.platform != "win32" else words


def uninstall_command(folder: Path) -> list[str]:
    """Run by the Python that the environment was made from, since the environment is to go."""
    return [
        getattr(sys, "_base_executable", sys.executable),
        str(folder / UNINSTALLER),
        "uninstall",
    ]


def xdg_folder(variable: str, usual: str) -> Path:
    """The specification has a relative path ignored."""
    chosen = Path(os.environ.get(variable, ""))
    return chosen if chosen.is_absolute() else Path.home() / usual


def exec_line(words: Sequence[str]) -> str:
    """Arguments are quoted for Exec, and then the line is escaped once more as a string."""
    quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in words)
    return " ".join(quoted).replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")


def exec_words(line: str) -> list[str]:
    """Reads back what `exec_line` wrote."""
    line = re.sub(r"\\([n\\])", lambda escape: escape[1].replace("n", "\n"), line)
    quoted = re.findall(r'"((?:[^"\\]|\\.)*)"', line)
    return [re.sub(r"\\(.)", r"\1", word).replace("%%", "%") for word in quoted]
