"""Look back and undo: recent checks, files that were moved out, and corrections."""

from PySide6.QtCore import QDateTime, QLocale, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QTabWidget, QVBoxLayout

from privacy_guard import wording
from privacy_guard.folders.holding import Held
from privacy_guard.folders.keeper import FolderKeeper
from privacy_guard.gui.widgets.look import APP_NAME
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import confirm, show_folder
from privacy_guard.gui.widgets.table import TablePage
from privacy_guard.report import found_in
from privacy_guard.store.corrections import Correction
from privacy_guard.store.history import Record

_SHOWN = 500


def _when(time: float) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(time))
    return QLocale.system().toString(moment, QLocale.FormatType.ShortFormat)


def _record_cells(record: Record) -> list[str]:
    verdict = wording.past_summary(record.verdict, record.categories, record.findings)
    return [_when(record.time), record.name, verdict, record.place, record.outcome.capitalize()]


def _correction_cells(correction: Correction) -> list[str]:
    shows = sorted(wording.CATEGORY_NAMES.get(n, n) for n in found_in(correction.categories))
    said = "Should have warned" if correction.warn else "This is fine"
    return [_when(correction.time), correction.name or "A photo", ", ".join(shows), said]


class Activity(QDialog):
    def __init__(self, preferences: Preferences, keeper: FolderKeeper) -> None:
        super().__init__()
        self.setWindowTitle(f"Recent checks – {APP_NAME}")
        self.resize(960, 480)
        self._preferences, self._keeper = preferences, keeper
        self._profile = preferences.profile

        self.checks = TablePage[Record](
            "Recent checks",
            f"The latest {_SHOWN} checks. No pictures are kept, and private browser windows leave "
            "no entry.",
            {"When": False, "File": True, "Result": True, "Going to": True, "Outcome": False},
            "Nothing has been checked yet.",
        )
        self.clear = self.checks.add_button("Clear history…", self._clear)
        self.moved = TablePage[Held](
            "Moved out",
            "Files that you moved out, and originals whose safe copies left an outbox. They stay "
            "in a holding folder until you put them back or delete them.",
            {"When": False, "File": True, "From": True},
            "Nothing has been moved out.",
        )
        self.put_back = self.moved.add_row_button("Put back", self._put_back)
        self.moved.add_row_button("Show in folder", lambda held: show_folder(held[0].path.parent))
        self.corrections = TablePage[Correction](
            "Corrections",
            "These apply to similar photos. Each keeps numbers that describe its photo, not the "
            "picture.",
            {"When": False, "File": True, "Shows": True, "You said": False},
            "Use “This is fine” or “Should have warned” on a result to add one.",
        )
        self.undo = self.corrections.add_row_button("Undo", self._undo)

        self.tabs = QTabWidget()
        for page in (self.checks, self.moved, self.corrections):
            self.tabs.addTab(page, page.table.accessibleName())
        self.tabs.currentChanged.connect(self.refresh)
        preferences.changed.connect(self.refresh)
        QVBoxLayout(self).addWidget(self.tabs)
        self._ticker = QTimer(self, interval=1000)
        self._ticker.timeout.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ticker.start()
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            self._ticker.stop()
        elif self.checks.isVisible():
            self.checks.fill(self._profile.history.recent(_SHOWN), _record_cells)
            self.clear.setEnabled(bool(self.checks.things))
        elif self.moved.isVisible():
            held = self._keeper.holding.contents()
            self.moved.fill(held, lambda h: [_when(h.time), h.origin.name, h.origin.parent])
        else:
            self.corrections.fill(self._profile.corrections.all, _correction_cells)

    def _clear(self) -> None:
        def clear() -> None:
            self._profile.history.clear()
            self.refresh()

        confirm(self, "Clear the whole history? This can't be undone.", "Clear", "Cancel", clear)

    def _put_back(self, chosen: list[Held]) -> None:
        for held in chosen:
            self._keeper.put_back(held)

    def _undo(self, chosen: list[Correction]) -> None:
        for correction in chosen:
            self._preferences.undo_correction(correction.number)
