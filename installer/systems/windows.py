"""A Start menu shortcut, a verb for pictures in Explorer, and a line under Installed apps."""

import os
from pathlib import Path

from installer.entries import ACTION, SUMMARY, Entries, icon
from installer.windows_shell import Shortcut
from privacy_guard.desktop.launching import NAME, launcher_in, uninstall_command

_SUFFIXES = "jpg jpeg jfif png webp heic heif hif avif gif tif tiff bmp"
_KEY = "PrivacyGuard"


def entries(program: Path, version: str) -> Entries:
    launcher, picture = launcher_in(program), program / "app.ico"
    menu = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
    made = Entries(
        files={picture: icon(".ico")},
        shortcuts={menu / f"{NAME}.lnk": Shortcut(launcher, picture, SUMMARY)},
    )
    for suffix in _SUFFIXES.split():
        # Verbs here are added to those of whichever program opens the type.
        verb = rf"Software\Classes\SystemFileAssociations\.{suffix}\shell\{_KEY}"
        made.keys[verb] = {
            "": ACTION,
            "Icon": str(picture),
            "NeverDefault": "",
            "MultiSelectModel": "Player",  # Or Explorer hides it for more than 15 files.
        }
        made.keys[rf"{verb}\command"] = {"": f'"{launcher}" open -- "%1"'}
    python, uninstaller, action = uninstall_command(program)
    made.keys[rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{_KEY}"] = {
        "DisplayName": NAME,
        "DisplayVersion": version,
        "DisplayIcon": str(picture),
        "InstallLocation": str(program),
        "UninstallString": f'"{python}" "{uninstaller}" {action} --pause',
        "NoModify": 1,
        "NoRepair": 1,
    }
    return made
