"""The warning dialog: one for a photo, and one for a whole batch."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QModelIndex
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from privacy_guard import wording
from privacy_guard.gui.warning.copy_panel import CopyPanel
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.explanation import PHOTO_SIDE, Explanation
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.warning.finding_list import FindingList
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.look import APP_NAME, label
from privacy_guard.gui.widgets.result_list import ResultList, Results

# A dialog may appear while the person is busy elsewhere. Keys and clicks this soon aren't for it.
GUARD_MS = 700

Previewer = Callable[[ListedFile, int, Callable[[QImage], None]], None]
"""Fetches a picture of the given side, and calls back on the main thread if there is one."""


class ReportDialog(QDialog):
    """Explains checked photos. Subclasses add the buttons."""

    def __init__(
        self,
        results: Results,
        previewer: Previewer,
        feedback: Feedback,
        drafts: Drafts,
        parent: QWidget | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(APP_NAME)
        self.results = results
        self.feedback = feedback
        self._previewer = previewer
        self._shown: ListedFile | None = None
        self.lead = label(scale=1.1)
        self.lead.hide()
        self.explanation = Explanation(FindingList(drafts.preferences), feedback)
        self.panel = CopyPanel(drafts)
        self.buttons = QDialogButtonBox()
        self.list = ResultList(results, "Photos")
        self.list.setFixedWidth(self.fontMetrics().averageCharWidth() * 46)
        self.list.setMinimumHeight(self.fontMetrics().height() * 24)

        body = QHBoxLayout()
        body.setSpacing(20)
        body.addWidget(self.list)
        body.addWidget(self.explanation, 1)
        self.column = layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(16)
        layout.addWidget(self.lead)
        layout.addLayout(body, 1)
        layout.addWidget(self.panel)
        layout.addWidget(self.buttons)
        # Set after the list has a parent, or it would flash up as a window of its own.
        self.list.setHidden(len(results.files) == 1)

        self.panel.changed.connect(self._show_places)
        self.list.selectionModel().currentChanged.connect(self._show_row)
        first = next((row for row, file in enumerate(results.files) if file.warns), 0)
        self.list.setCurrentIndex(results.index(first))
        self.buttons.rejected.connect(self.reject)

    def set_lead(self, text: str) -> None:
        self.lead.setText(text)
        self.lead.show()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            # Qt's own minimum takes no account of wrapped text, and would squeeze it.
            needed = self.column.totalMinimumHeightForWidth(self.width())
            if needed > self.height():
                self.resize(self.width(), needed)
        return handled

    def done(self, result: int) -> None:
        super().done(result)
        self.panel.reset()

    def _show_places(self) -> None:
        search = self.panel.copy.search if self.panel.copy else None
        self.explanation.show_places(search.report if search else None)

    def _show_row(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        file = self._shown = self.results.files[index.row()]
        assert file.report
        self.explanation.show_file(file, file.report)
        self.feedback.show_file(file)
        self.panel.show_file(file)
        self.panel.setVisible(file.report.score is not None)
        self.setAccessibleDescription(wording.headline(file.report))

        def sharpen(image: QImage) -> None:
            if isValid(self) and self._shown is file:
                self.explanation.photo.show_image(image)

        if file.report.score is not None:
            self._previewer(file, round(PHOTO_SIDE * 1.25 * self.devicePixelRatio()), sharpen)


class WarningDialog(ReportDialog):
    """For photos checked in the window, where nothing is on its way anywhere."""

    def __init__(
        self,
        files: Sequence[ListedFile],
        previewer: Previewer,
        feedback: Feedback,
        drafts: Drafts,
        parent: QWidget,
    ) -> None:
        super().__init__(Results(files), previewer, feedback, drafts, parent)
        if len(found := [file for file in files if file.copy_would_help]) > 1:
            self.save_all = self.buttons.addButton(
                f"Save {wording.safe_copies(len(found))}…", QDialogButtonBox.ButtonRole.ActionRole
            )
            self.save_all.setAutoDefault(False)
            self.save_all.clicked.connect(lambda: self.panel.save_all(found))
        close = self.buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        close.setDefault(True)
        close.setFocus()
