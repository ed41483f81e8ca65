"""The settings page for watched folders and outboxes."""

from collections.abc import Callable
from pathlib import Path

from privacy_guard.folders.arrivals import SYNC_CAVEAT
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import choose_folder, confirm
from privacy_guard.gui.widgets.table import TablePage
from privacy_guard.store.settings import Folder

Attempt = Callable[[Callable[[], object]], bool]
"""Runs a change, shows why if it was refused, and says whether it was made."""


class FoldersPage(TablePage[Folder]):
    def __init__(self, preferences: Preferences, attempt: Attempt) -> None:
        super().__init__(
            "Watched folders",
            f"New photos in a watched folder are checked. {SYNC_CAVEAT}\n\n"
            "An outbox is a folder that is not synced. Harmless and approved photos move on "
            "from it to a destination, such as Dropbox. The rest wait, videos and "
            "documents included.",
            {"Folder": True, "What happens": True},
            "No folder is watched.",
        )
        self._preferences, self._attempt = preferences, attempt
        self.add_button(
            "Watch a folder…", lambda: choose_folder(self, "Watch a folder", self.watch)
        )
        self.add_button(
            "Add an outbox…",
            lambda: choose_folder(self, "Choose the outbox", self._ask_destination),
        )
        self.add_row_button("Check what is there", lambda some: self._set(self._all(), some))
        self.remove = self.add_row_button(
            "Remove", lambda gone: self._set([f for f in self._all() if f not in gone])
        )

    def refresh(self) -> None:
        self.fill(
            self._all(),
            lambda f: [f.path, f"Moves on to {f.destination}" if f.destination else "Warns"],
        )

    def watch(self, path: Path) -> None:
        folder = Folder(path=path)
        if self._set([*self._all(), folder]):
            text = "Check the photos that are in this folder already?"
            confirm(
                self, text, "Check them", "Only new ones", lambda: self._set(self._all(), [folder])
            )

    def add_outbox(self, path: Path, destination: Path) -> None:
        # A folder that is watched already becomes an outbox.
        others = [folder for folder in self._all() if folder.path != path]
        text = (
            f"Every harmless photo in {path}, those there now included, will be moved to "
            f"{destination}."
        )
        outbox = Folder(path=path, destination=destination)
        confirm(self, text, "Add the outbox", "Cancel", lambda: self._set([*others, outbox]))

    def _ask_destination(self, path: Path) -> None:
        choose_folder(self, "Choose where its photos go", lambda to: self.add_outbox(path, to))

    def _all(self) -> list[Folder]:
        return list(self._preferences.settings.folders)

    def _set(self, folders: list[Folder], scan: list[Folder] | None = None) -> bool:
        paths = [folder.path for folder in scan or ()]
        return self._attempt(lambda: self._preferences.set_folders(folders, paths))
