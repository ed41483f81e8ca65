"""What ties the app into a desktop, as data, and putting it in place or taking it away."""

import os
import shlex
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from installer import ROOT, windows_shell
from installer.console import say
from installer.receipt import Receipt
from privacy_guard.desktop import registry
from privacy_guard.store.files import write_private

ACTION = "Check with Privacy Guard"
SUMMARY = "Warns you before you share a private photo"


@dataclass
class Entries:
    files: dict[Path, bytes | Path] = field(default_factory=dict)
    """Each with its content, or with the file to copy."""
    programs: dict[Path, bytes] = field(default_factory=dict)
    """Files that may be run."""
    links: dict[Path, Path] = field(default_factory=dict)
    shortcuts: dict[Path, windows_shell.Shortcut] = field(default_factory=dict)
    keys: dict[str, dict[str, str | int]] = field(default_factory=dict)

    @property
    def paths(self) -> list[Path]:
        return [*self.files, *self.programs, *self.links, *self.shortcuts]


def icon(suffix: str) -> Path:
    return ROOT / "resources" / "icons" / f"app{suffix}"


def shell_script(words: list[str]) -> bytes:
    return os.fsencode(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')


def leave_foreign_links(entries: Entries) -> None:
    """A command of the same name may come from pip or pipx."""
    for link, target in list(entries.links.items()):
        if os.path.lexists(link) and not (link.is_symlink() and link.readlink() == target):
            say(f"{link} belongs to something else, and is left alone. Ours is {target}.")
            del entries.links[link]


def record(entries: Entries, receipt: Receipt) -> None:
    for path in entries.paths:
        receipt.expect(path)
    receipt.files = sorted({*receipt.files, *map(str, entries.paths)})
    receipt.keys = sorted({*receipt.keys, *entries.keys})
    parents = {key[:at] for key in entries.keys for at, sign in enumerate(key) if sign == "\\"}
    missing = {parent for parent in parents if registry.size(parent) is None}
    receipt.parent_keys = sorted({*receipt.parent_keys, *missing})


def place(entries: Entries) -> None:
    for path in entries.paths:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, data in (*entries.files.items(), *entries.programs.items()):
        write_private(path, data.read_bytes() if isinstance(data, Path) else data)
    for path in entries.programs:
        path.chmod(0o700)
    for link, target in entries.links.items():
        link.unlink(missing_ok=True)
        link.symlink_to(target)
    for path, shortcut in entries.shortcuts.items():
        windows_shell.save_shortcut(shortcut, path)
    for key, values in entries.keys.items():
        for name, value in values.items():
            registry.write(key, name, value)


def withdraw(receipt: Receipt, but: Entries) -> None:
    for name in {*receipt.files} - {*map(str, but.paths)}:
        Path(name).unlink(missing_ok=True)
        receipt.files.remove(name)
    # In reverse order, what lies inside comes first.
    for key in sorted({*receipt.keys} - {*but.keys}, reverse=True):
        registry.delete_key(key)
        receipt.keys.remove(key)
    for key in sorted(receipt.parent_keys, reverse=True):
        if registry.size(key) == 0:
            registry.delete_key(key)


def remove_empty_folders(receipt: Receipt) -> None:
    for folder in sorted(receipt.folders, reverse=True):
        with suppress(OSError):
            os.rmdir(folder)
