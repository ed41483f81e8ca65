"""All that differs between systems: where the program goes, and which entries it gets."""

import os
import sys
from pathlib import Path

from installer import windows_shell
from installer.entries import Entries, shell_script
from installer.environment import Environment
from installer.systems import linux, macos, windows
from privacy_guard.desktop.launching import ID, NAME, WINDOWLESS, launcher_in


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


def commands(program: Path, environment: Environment) -> dict[Path, bytes]:
    """Under paths that never change, each with the path of the environment inside it."""
    if sys.platform == "win32":
        scripts = [environment.script(name) for name in (ID, WINDOWLESS)]
        return {program / "bin" / script.name: script.read_bytes() for script in scripts}
    # pip's own script trips over a $ in its path, and lets PYTHONPATH in.
    return {launcher_in(program): shell_script([str(environment.python), "-Im", "privacy_guard"])}


def set_on_path(program: Path, wanted: bool) -> None:
    """Elsewhere a link in ~/.local/bin does this, and no shell's profile is edited."""
    if sys.platform == "win32":
        windows_shell.set_on_path(program / "bin", wanted)
