"""The warning dialog for an upload, which waits for the person's choice."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialogButtonBox

from privacy_guard import wording
from privacy_guard.gui.dialog import GUARD_MS, Previewer, ReportDialog
from privacy_guard.gui.entry import Entry, tally_of
from privacy_guard.gui.feedback import Feedback
from privacy_guard.gui.results import Results
from privacy_guard.sharing.upload import Decision


class ShareDialog(ReportDialog):
    """Any way out but the share button shares nothing."""

    def __init__(
        self, site: str, entries: Sequence[Entry], previewer: Previewer, feedback: Feedback
    ) -> None:
        single = len(entries) == 1
        ticked = {entry for entry in entries if single or not entry.warns}
        super().__init__(Results(entries, ticked), previewer, feedback, None)
        self._ticked = ticked
        self._armed = False
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)

        site = wording.printable(site)
        if single:
            self.set_lead(f"You are about to share this with {site}")
        else:
            tally = tally_of(entries)
            self.set_lead(
                f"You are about to share {len(entries)} photos with {site}\n"
                f"{tally}. Tick the ones to share."
            )

        roles = QDialogButtonBox.ButtonRole
        self.share = self.buttons.addButton("", roles.ActionRole)
        self.share.setAutoDefault(False)
        self.share.clicked.connect(self.accept)
        self.withhold = self.buttons.addButton("Don’t share", roles.RejectRole)
        self.withhold.setDefault(True)
        self.withhold.setFocus()
        self.withhold.installEventFilter(self)
        self.results.changed.connect(self._update_button)
        self._update_button()

    def decisions(self) -> list[Decision]:
        accepted = self.result() == self.DialogCode.Accepted
        return [Decision(accepted and entry in self._ticked) for entry in self.results.entries]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(GUARD_MS, self, self._arm)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Typing that runs into the dialog should neither dismiss it unseen nor move its focus.
        is_typing = isinstance(event, QKeyEvent) and event.key() != Qt.Key.Key_Escape
        return (is_typing and not self._armed) or super().eventFilter(watched, event)

    def _arm(self) -> None:
        self._armed = True
        self._update_button()

    def _update_button(self) -> None:
        total, ticked = len(self.results.entries), len(self._ticked)
        how_many = "" if total == 1 else f" {ticked} of {total}"
        anyway = " anyway" if any(entry.warns for entry in self._ticked) else ""
        self.share.setText(f"Share{how_many}{anyway}")
        self.feedback.setEnabled(self._armed)
        self.share.setEnabled(self._armed and ticked > 0)
