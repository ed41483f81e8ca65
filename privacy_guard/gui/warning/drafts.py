"""The safe copies that one dialog has asked the worker for. They exist in memory only."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from privacy_guard.checking.checker import Checker, Priority
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Bitmap, Checked, Depth, SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.gui.editor.areas import Area, covers_of, proposed
from privacy_guard.gui.editor.editor_dialog import PHOTO_SIDE, Editor
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.row import Entry, to_image
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.sharing import naming


@dataclass(eq=False)
class Draft:
    areas: Sequence[Area]
    job: Future[SafeCopy | GuardError]
    edited: bool = False
    searched: bool = False
    """Whether `areas` has the faces and all the text."""
    result: SafeCopy | GuardError | None = None

    @property
    def copy(self) -> SafeCopy | None:
        return self.result if isinstance(self.result, SafeCopy) else None


class Drafts(QObject):
    changed = Signal(Entry)
    edited = Signal(Entry)

    def __init__(
        self, checker: Checker, main: MainThread, preferences: Preferences, site: str = ""
    ) -> None:
        super().__init__()
        self.checker, self.main, self.preferences = checker, main, preferences
        self._site = site
        self._drafts: dict[Entry, Draft] = {}

    def get(self, entry: Entry | None) -> Draft | None:
        return self._drafts.get(entry) if entry else None

    def copy_of(self, entry: Entry | None) -> SafeCopy | None:
        """Only one that has been checked, with the covers that were chosen last."""
        return draft.copy if (draft := self.get(entry)) else None

    def prepare(self, entry: Entry, priority: Priority = Priority.WAITING) -> Draft:
        """With the findings that warn covered, unless the person has chosen otherwise."""
        return self.get(entry) or self._make(entry, _proposals(entry), priority)

    def forget(self, entry: Entry) -> None:
        if draft := self._drafts.pop(entry, None):
            draft.job.cancel()

    def clear(self) -> None:
        for entry in list(self._drafts):
            self.forget(entry)

    def edit(self, entry: Entry, parent: QWidget) -> Editor:
        draft = self.get(entry)
        editor = Editor(entry.name, draft.areas if draft else _proposals(entry), parent)

        def show_photo(bitmap: Bitmap | None) -> None:
            if bitmap and isValid(editor):
                editor.show_photo(to_image(bitmap))

        def show_search(checked: Checked) -> None:
            if isValid(editor):
                editor.show_search(checked)

        def remake() -> None:
            self.forget(entry)
            made = self._make(entry, editor.areas.all, Priority.WAITING)
            made.edited, made.searched = True, editor.searched
            self.edited.emit(entry)

        assert entry.report
        self.main.when_done(
            self.checker.preview(entry.item, entry.report.frame, PHOTO_SIDE), show_photo
        )
        if draft and draft.searched:
            editor.show_search(None)
        else:
            search = self.checker.check(entry.item, depth=Depth.THOROUGH)
            self.main.when_done(search, show_search)
            editor.finished.connect(lambda: search.cancel())
        editor.accepted.connect(remake)
        editor.open()
        editor.show_photo(entry.thumbnail())
        return editor

    def _make(self, entry: Entry, areas: Sequence[Area], priority: Priority) -> Draft:
        job = self.checker.clean(entry.item, covers_of(areas), priority, THUMBNAIL_SIDE)
        draft = self._drafts[entry] = Draft(areas, job)

        def finish(result: SafeCopy | GuardError) -> None:
            if self.get(entry) is draft:
                if isinstance(result, SafeCopy):
                    result = naming.judged(result, self.preferences.profile, self._site)
                draft.result = result
                self.changed.emit(entry)

        self.main.when_done(job, finish)
        self.changed.emit(entry)
        return draft


def _proposals(entry: Entry) -> list[Area]:
    return proposed(entry.report.findings if entry.report else ())
