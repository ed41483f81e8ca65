"""Hands the browser extension over: as a folder to load, or as zips for the stores."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

from privacy_guard.errors import GuardError
from privacy_guard.paths import bundled, data_dir
from privacy_guard.store.files import write_private

_MANIFEST = "manifest.json"

# One manifest loads in both browsers, but each store objects to the other's keys.
_FOREIGN_KEYS = {
    "chromium": ["browser_specific_settings", "background.scripts", "action.default_area"],
    "firefox": ["minimum_chrome_version", "message_serialization", "background.service_worker"],
}

# For each family of browsers: the address of its page for extensions, and what to do there.
LOADING_STEPS = {
    "Chrome, Chromium, Edge, Brave": (
        "chrome://extensions",
        "Switch on Developer mode, press Load unpacked and choose this folder",
    ),
    "Firefox": (
        "about:debugging#/runtime/this-firefox",
        "Press Load Temporary Add-on and choose manifest.json in this folder",
    ),
}
FIREFOX_CAVEAT = "Firefox forgets an add-on that isn't signed when it closes, and stops checking."


def default_folder() -> Path:
    return data_dir() / "extension"


def _source_files() -> dict[str, bytes]:
    source = bundled("extension") / "src"
    if not (source / _MANIFEST).is_file():
        raise GuardError("extension_missing")
    files = sorted(path for path in source.rglob("*") if path.is_file())
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in files}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        for name, data in files.items():
            if not _holds(folder / name, data):
                write_private(folder / name, data)
    except OSError as error:
        raise GuardError("extension_not_saved", folder=folder, cause=error) from error


def _is_free_or_ours(folder: Path, ours: bytes) -> bool:
    try:
        if not folder.exists() or not any(folder.iterdir()):
            return True
        return bool(
            json.loads((folder / _MANIFEST).read_bytes())["name"] == json.loads(ours)["name"]
        )
    except OSError, ValueError, LookupError, TypeError:
        return False


def put_in_folder(folder: Path) -> Path:
    """Write the extension there, or bring an earlier copy up to date."""
    files = _source_files()
    if not _is_free_or_ours(folder, files[_MANIFEST]):
        raise GuardError("extension_folder_in_use", folder=folder)
    # The manifest goes first, so that an interrupted copy is known as ours the next time.
    _write(folder, {_MANIFEST: files[_MANIFEST]} | files)
    return folder.absolute()


def is_outdated(folder: Path) -> bool:
    """Whether the folder holds a copy that is not this version's."""
    if not (folder / _MANIFEST).is_file():
        return False
    return not all(_holds(folder / name, data) for name, data in _source_files().items())


def renew() -> None:
    """A browser reads the folder again when it restarts, and so gets this version."""
    if is_outdated(default_folder()):
        put_in_folder(default_folder())


def _without(manifest: bytes, dotted_keys: list[str]) -> bytes:
    content: dict[str, Any] = json.loads(manifest)
    for dotted in dotted_keys:
        section, _, key = dotted.rpartition(".")
        del (content[section] if section else content)[key]
    return json.dumps(content, indent=2).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def build_zips(folder: Path) -> list[Path]:
    """Write one zip for each store."""
    files = _source_files()
    version = json.loads(files[_MANIFEST])["version"]
    zips = {
        f"privacy-guard-{version}-{store}.zip": _zipped(
            files | {_MANIFEST: _without(files[_MANIFEST], keys)}
        )
        for store, keys in _FOREIGN_KEYS.items()
    }
    _write(folder, zips)
    return [folder / name for name in zips]
