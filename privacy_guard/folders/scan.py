"""List the files of a watched folder that matter, without opening any."""

import os
import sys
from collections.abc import Collection

from privacy_guard.media.kinds import Kind, is_system_file, kind_by_name

_UNFINISHED = (".crdownload", ".part", ".partial", ".download", ".opdownload", ".tmp", ".!sync")
_PRIVATE_FOLDERS = (".dropbox.cache", ".git", ".stfolder", ".stversions", ".sync", ".thumbnails")
# Windows: offline, recall on open, recall on data access. macOS: dataless.
_WINDOWS_PLACEHOLDER = 0x1000 | 0x40000 | 0x400000
_MACOS_PLACEHOLDER = 0x40000000
_JUNCTION = 0xA0000003


def is_skipped_folder(name: str) -> bool:
    name = name.lower()
    return name in _PRIVATE_FOLDERS or name.startswith(".trash") or name.endswith(".download")


def is_skipped_file(name: str) -> bool:
    """Downloads under way, and what programs keep for themselves."""
    if name.lower().endswith(_UNFINISHED) or name.startswith("~$") or is_system_file(name):
        return True
    return name.startswith(".") and kind_by_name(name) is Kind.OTHER


def is_placeholder(status: os.stat_result) -> bool:
    """Its content is only in the cloud, and reading it would download it."""
    windows, macos = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(windows & _WINDOWS_PLACEHOLDER or macos & _MACOS_PLACEHOLDER)


def _status(entry: os.DirEntry[str]) -> os.stat_result:
    status = entry.stat()
    # A listing on Windows gives no inode, and without one a rename passes for a new file.
    return status if status.st_ino or is_placeholder(status) else os.stat(entry.path)


def _is_link(entry: os.DirEntry[str]) -> bool:
    """Python does not count a Windows junction as one."""
    tag = sys.platform == "win32" and entry.stat(follow_symlinks=False).st_reparse_tag
    return entry.is_symlink() or tag == _JUNCTION


def scan(
    top: str, excluded: Collection[str], follow_links: bool
) -> tuple[dict[str, os.stat_result], list[str]]:
    """The files below `top`, and the folders that could not be listed."""
    files, refused = {}, []
    visited = set(excluded)
    # Links come last, so that a file is found under its own name if it has one here.
    folders, links = [top], list[str]()
    while folders or links:
        folder = (folders or links).pop()
        real = os.path.realpath(folder)
        if real in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            refused.append(folder)
            continue
        for entry in entries:
            try:
                if not entry.is_dir():
                    if entry.is_file() and not is_skipped_file(entry.name):
                        files[entry.path] = _status(entry)
                elif not is_skipped_folder(entry.name) and (follow_links or not _is_link(entry)):
                    (links if _is_link(entry) else folders).append(entry.path)
            except OSError:
                continue  # Gone since the listing, or a link to nowhere.
    return files, refused
