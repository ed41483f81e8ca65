"""All that differs between systems: where the program goes, and which entries it gets."""

import os
import sys
from pathlib import Path

from installer import windows_shell
from installer.entries import Entries
from installer.systems import linux, macos, windows
from privacy_guard.desktop.launching import ID, NAME, launcher_in


def program_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
    return Path.home() / ".local" / "lib" / ID


def entries_for(program: Path, version: str) -> Entries:
    if sys.platform == "win32":
        return windows.entries(program, version)
    entries = (
        macos.entries(program, version) if sys.platform == "darwin" else linux.entries(program)
    )
    entries.links[Path.home() / ".local" / "bin" / ID] = launcher_in(program)
    return entries


def set_on_path(program: Path, wanted: bool) -> None:
    """Elsewhere a link in ~/.local/bin does this, and no shell's profile is edited."""
    if sys.platform == "win32":
        windows_shell.set_on_path(program / "bin", wanted)
