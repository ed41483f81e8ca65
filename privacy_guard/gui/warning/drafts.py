"""The safe copies that one dialog has asked the worker for. They exist in memory only."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from privacy_guard.checking.jobs import Depth
from privacy_guard.checking.results import Bitmap, Checked, SafeCopy
from privacy_guard.checking.status import Priority
from privacy_guard.errors import GuardError
from privacy_guard.guard import Guard
from privacy_guard.gui.editor.areas import Area, covers_of, proposed
from privacy_guard.gui.editor.editor_dialog import PHOTO_SIDE, Editor
from privacy_guard.gui.widgets.listed_file import ListedFile, to_image
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.sharing.covers import Scope


@dataclass(eq=False)
class Draft:
    job: Future[SafeCopy | GuardError]
    areas: Sequence[Area] | None = None
    """As the person left them in the editor. None for a copy that was made unasked."""
    searched: bool = False
    """Whether `areas` has the faces and all the text."""
    result: SafeCopy | GuardError | None = None

    @property
    def edited(self) -> bool:
        return self.areas is not None

    @property
    def copy(self) -> SafeCopy | None:
        return self.result if isinstance(self.result, SafeCopy) else None


class Drafts(QObject):
    changed = Signal(ListedFile)
    edited = Signal(ListedFile)

    def __init__(
        self, guard: Guard, main: MainThread, preferences: Preferences, site: str = ""
    ) -> None:
        super().__init__()
        self.guard, self.main, self.preferences = guard, main, preferences
        self._site = site
        self._drafts: dict[ListedFile, Draft] = {}

    def get(self, file: ListedFile | None) -> Draft | None:
        return self._drafts.get(file) if file else None

    def copy_of(self, file: ListedFile | None) -> SafeCopy | None:
        """Only one that has been checked, with the covers that were chosen last."""
        return draft.copy if (draft := self.get(file)) else None

    def prepare(self, file: ListedFile, priority: Priority = Priority.WAITING) -> Draft:
        """With what the warning names covered, unless the person has chosen otherwise."""
        assert file.checked
        return self.get(file) or self._make(file, file.checked, None, priority)

    def forget(self, file: ListedFile) -> None:
        if draft := self._drafts.pop(file, None):
            draft.job.cancel()

    def clear(self) -> None:
        for file in list(self._drafts):
            self.forget(file)

    def edit(self, file: ListedFile, parent: QWidget) -> Editor:
        assert file.checked
        draft, frame = self.get(file), file.checked.report.frame
        areas = proposed(file.checked) if not draft or draft.areas is None else draft.areas
        editor = Editor(file.name, areas, frame, parent)
        known = draft.copy.search if draft and draft.copy else None
        latest = known or file.checked

        def show_photo(bitmap: Bitmap | None) -> None:
            if bitmap and isValid(editor):
                editor.show_photo(to_image(bitmap))

        def show_search(checked: Checked) -> None:
            nonlocal latest
            latest = latest if checked.report.error else checked
            if isValid(editor):
                editor.show_search(checked)

        def remake() -> None:
            self.forget(file)
            chosen = editor.areas.in_all_frames(latest.is_animation)
            self._make(file, latest, chosen, Priority.WAITING).searched = editor.searched
            self.edited.emit(file)

        self.main.when_done(self.guard.submit_preview(file.source, frame, PHOTO_SIDE), show_photo)
        if draft and draft.searched:
            editor.show_search(None)
        elif known:
            editor.show_search(known)
        else:
            search = self.guard.submit_check(file.source, depth=Depth.THOROUGH)
            self.main.when_done(search, show_search)
            editor.finished.connect(lambda: search.cancel())
        editor.accepted.connect(remake)
        editor.open()
        editor.show_photo(file.thumbnail())
        return editor

    def _make(
        self, file: ListedFile, checked: Checked, areas: Sequence[Area] | None, priority: Priority
    ) -> Draft:
        scope = Scope.WARNINGS if areas is None else Scope.NOTHING
        job = self.guard.submit_copy(checked, scope, covers_of(areas or ()), self._site, priority)
        draft = self._drafts[file] = Draft(job, areas)

        def finish(result: SafeCopy | GuardError) -> None:
            if self.get(file) is draft:
                draft.result = result
                self.changed.emit(file)

        self.main.when_done(job, finish)
        self.changed.emit(file)
        return draft
