"""The warning dialog for an upload, which waits for the person's choice."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QPushButton

from privacy_guard import wording
from privacy_guard.browser.reviewer import Question
from privacy_guard.browser.upload import Decision
from privacy_guard.checking.checker import Priority
from privacy_guard.gui.warning.copy_panel import copy_action
from privacy_guard.gui.warning.dialog import GUARD_MS, Previewer, ReportDialog
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.widgets.results import Results
from privacy_guard.gui.widgets.row import Entry, tally_of
from privacy_guard.sharing.naming import as_replacement


class ShareDialog(ReportDialog):
    """Any way out but a share button shares nothing."""

    def __init__(
        self,
        question: Question,
        entries: Sequence[Entry],
        previewer: Previewer,
        feedback: Feedback,
        drafts: Drafts,
    ) -> None:
        self._single = single = len(entries) == 1
        ticked = {entry for entry in entries if single or not entry.warns}
        super().__init__(Results(entries, ticked), previewer, feedback, drafts, None)
        self._question, self._drafts, self._ticked = question, drafts, ticked
        self._as_copy = self.panel.in_use
        self._tick_if_fine: set[Entry] = set()
        self._armed = False
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)

        self.share = self._button(self.accept)
        self.share_copy = self._button(self._share_copy if single else self._use_copies)
        self.withhold = self.buttons.addButton(
            "Don’t share", QDialogButtonBox.ButtonRole.RejectRole
        )
        self.withhold.setDefault(True)
        self.withhold.setFocus()
        self.withhold.installEventFilter(self)
        self.use_copy = QCheckBox("Share it, not the original")
        self.use_copy.clicked.connect(lambda on: self._use(self.panel.entry, on))
        self.panel.row.addWidget(self.use_copy)

        self.results.changed.connect(self._refresh)
        self.panel.changed.connect(self._refresh)
        if not single:
            drafts.changed.connect(self._follow)
            drafts.edited.connect(lambda entry: self._use(entry, True))
        self._refresh()

    def decisions(self) -> list[Decision]:
        accepted = self.result() == self.DialogCode.Accepted
        return [
            self._decision(entry, number) if accepted and entry in self._ticked else Decision(False)
            for number, entry in enumerate(self.results.entries, 1)
        ]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(GUARD_MS, self, self._arm)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Typing that runs into the dialog should neither dismiss it unseen nor move its focus.
        is_typing = isinstance(event, QKeyEvent) and event.key() != Qt.Key.Key_Escape
        return (is_typing and not self._armed) or super().eventFilter(watched, event)

    def _button(self, action: Callable[[], None]) -> QPushButton:
        button = self.buttons.addButton("", QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        button.clicked.connect(action)
        return button

    def _decision(self, entry: Entry, number: int) -> Decision:
        if entry not in self._as_copy:
            return Decision(True)
        if not (copy := self._drafts.copy_of(entry)):
            return Decision(False)
        name = self.panel.name_for(entry, copy, None if self._single else number)
        return Decision(True, as_replacement(copy, name))

    def _share_copy(self) -> None:
        self._as_copy.update(self.results.entries)
        self.accept()

    def _fixable(self) -> list[Entry]:
        return [e for e in self.results.entries if e.has_findings and e not in self._as_copy]

    def _use_copies(self) -> None:
        for entry in self._fixable():
            self._use(entry, True)

    def _use(self, entry: Entry | None, as_copy: bool) -> None:
        assert entry
        if as_copy:
            self._as_copy.add(entry)
            self._tick_if_fine.add(entry)
            self._drafts.prepare(entry, Priority.FOLDER)  # Previews go first.
        else:
            self._as_copy.discard(entry)
            entry.stand_in = None
            if entry.warns:  # The tick was for the copy.
                self._ticked.discard(entry)
        self._follow(entry)

    def _follow(self, entry: Entry) -> None:
        draft = self._drafts.get(entry)
        if draft and entry in self._as_copy:
            if draft.result and not draft.copy:
                self._use(entry, False)
                return
            entry.stand_in = draft.copy.checked.report if draft.copy else None
            if draft.copy and entry in self._tick_if_fine:
                self._tick_if_fine.remove(entry)
                if not entry.warns:
                    self._ticked.add(entry)
        self.results.refresh(entry)

    def _arm(self) -> None:
        self._armed = True
        self._refresh()

    def _refresh(self) -> None:
        entries, armed, panel = self.results.entries, self._armed, self.panel
        making = sum(not self._drafts.copy_of(entry) for entry in self._as_copy)
        how_many = "" if self._single else f" {len(self._ticked)} of {len(entries)}"
        anyway = " anyway" if any(entry.warns for entry in self._ticked) else ""
        self.share.setText(f"Share{how_many}{anyway}")
        self.share.setEnabled(armed and bool(self._ticked) and not making)
        if self._single:
            if panel.is_offering:
                self.share.setText(f"Share the original{anyway}")
            self.share_copy.setText(copy_action("Share", panel.copy))
            self.share_copy.setVisible(panel.is_offering)
            self.share_copy.setEnabled(armed and panel.copy is not None)
        else:
            fixable = len(self._fixable())
            self.share_copy.setText(
                f"Use {wording.safe_copies(fixable)}" if fixable else "Use safe copies"
            )
            # It keeps its place once used, or Share would slide under the mouse.
            self.share_copy.setVisible(any(entry.has_findings for entry in entries))
            self.share_copy.setEnabled(armed and fixable > 0)
        self.use_copy.setVisible(not self._single and panel.is_offering)
        self.use_copy.setChecked(panel.entry in self._as_copy)
        for widget in (self.feedback, self.explanation.findings.always):
            widget.setEnabled(armed)
        self.set_lead(self._lead(making))

    def _lead(self, making: int) -> str:
        entries, site = self.results.entries, wording.printable(self._question.site)
        lines = [f"You are about to share this with {site}"]
        if not self._single:
            state = f"{tally_of(entries)}. Tick the ones to share."
            lines = [
                f"You are about to share {len(entries)} photos with {site}",
                f"Making {wording.safe_copies(making)}…" if making else state,
            ]
        if kept := self._question.keep_location:
            which = "" if self._single else f" from {wording.count(len(kept), 'photo')}"
            lines.append(f"The location could not be removed{which}, and would be shared too.")
        return "\n".join(lines)
