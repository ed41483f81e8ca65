"""Folders on this machine from which photos tend to be shared."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

_IN_HOME = {
    "Dropbox*": "Dropbox",
    "OneDrive*": "OneDrive",
    "Nextcloud*": "Nextcloud",
    "Library/CloudStorage/Dropbox*": "Dropbox",
    "Library/CloudStorage/OneDrive*": "OneDrive",
    "Library/CloudStorage/Nextcloud*": "Nextcloud",
}


def suggested_folders() -> dict[Path, str]:
    """Each with the name that a person knows it by."""
    found: dict[Path, str] = {}
    for path, name in _candidates():
        if path.is_absolute() and os.path.isdir(path):
            found.setdefault(Path(os.path.realpath(path)), name)
    return {p: name for p, name in found.items() if not any(up in found for up in p.parents)}


def _candidates() -> Iterator[tuple[Path, str]]:
    home = Path.home()
    for pattern, name in _IN_HOME.items():
        yield from ((path, name) for path in sorted(home.glob(pattern)))
    for variable in ("OneDrive", "OneDriveConsumer", "OneDriveCommercial"):
        yield Path(os.environ.get(variable, "")), "OneDrive"

    # Both clients record where the user has put their folder.
    local = platformdirs.user_data_path()
    for info in (home / ".dropbox" / "info.json", local / "Dropbox" / "info.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            for account in json.loads(info.read_bytes()).values():
                yield Path(account["path"]), "Dropbox"
    for config in (platformdirs.user_config_path(roaming=True), home / "Library" / "Preferences"):
        with suppress(OSError):
            text = os.fsdecode((config / "Nextcloud" / "nextcloud.cfg").read_bytes())
            for path in re.findall(r"localPath=(.+)", text):
                yield Path(path.strip().strip('"')), "Nextcloud"

    yield platformdirs.user_pictures_path() / "Screenshots", "Screenshots"
    if sys.platform == "darwin":
        yield platformdirs.user_desktop_path(), "Screenshots (Desktop)"
