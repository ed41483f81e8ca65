"""The warning dialog for an upload, which waits for the person's choice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QPushButton

from privacy_guard import wording
from privacy_guard.browser.uploads import Question
from privacy_guard.checking.status import Priority
from privacy_guard.gui.warning.copy_panel import copy_action
from privacy_guard.gui.warning.dialog import GUARD_MS, Previewer, ReportDialog
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.widgets.listed_file import ListedFile, tally_of
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.result_list import Results
from privacy_guard.sharing.outgoing import Decision
from privacy_guard.sharing.selection import Selection


class ShareDialog(ReportDialog):
    """Any way out but a share button shares nothing."""

    def __init__(
        self,
        question: Question,
        files: Sequence[ListedFile],
        previewer: Previewer,
        feedback: Feedback,
        drafts: Drafts,
    ) -> None:
        self._single = single = len(files) == 1
        self._selection = selection = Selection({f: f.report for f in files if f.report})
        super().__init__(Results(files, selection), previewer, feedback, drafts, None)
        self._question, self._drafts = question, drafts
        self.panel.in_use = selection.copies
        self._armed = False
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)

        self.caveats = label(bold=True)
        self.column.insertWidget(self.column.indexOf(self.buttons), self.caveats)
        self.share = self._button(self.accept)
        self.share_copy = self._button(self._share_copy if single else self._use_copies)
        self.withhold = self.buttons.addButton(
            "Don’t share", QDialogButtonBox.ButtonRole.RejectRole
        )
        self.withhold.setDefault(True)
        self.withhold.setFocus()
        self.withhold.installEventFilter(self)
        self.use_copy = QCheckBox("Share it, not the original")
        self.use_copy.clicked.connect(lambda on: self._use(self.panel.file, on))
        self.panel.row.addWidget(self.use_copy)

        self.results.changed.connect(self._refresh)
        self.panel.changed.connect(self._refresh)
        if not single:
            drafts.changed.connect(self._follow)
            drafts.edited.connect(lambda file: self._use(file, True))
        self._refresh()

    def decisions(self) -> list[Decision]:
        if self.result() != self.DialogCode.Accepted:
            return [Decision(share=False)] * len(self.results.files)
        return [self._decision(file, number) for number, file in enumerate(self.results.files, 1)]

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

    def _decision(self, file: ListedFile, number: int) -> Decision:
        decision = self._selection.decision(file)
        if not decision.copy:
            return decision
        return replace(
            decision, copy=self.panel.named(decision.copy, None if self._single else number)
        )

    def _share_copy(self) -> None:
        [file] = self.results.files
        self._use(file, True)
        self._selection.tick(file, True)
        self.accept()

    def _fixable(self) -> list[ListedFile]:
        as_copy = self._selection.copies
        return [file for file in self.results.files if file.copy_would_help and file not in as_copy]

    def _use_copies(self) -> None:
        for file in self._fixable():
            self._use(file, True)

    def _use(self, file: ListedFile | None, as_copy: bool) -> None:
        assert file
        if as_copy:
            self._selection.use_copy(file)
            self._drafts.prepare(file, Priority.FOLDER)  # Previews go first.
        else:
            self._selection.use_original(file)
        self._follow(file)

    def _follow(self, file: ListedFile) -> None:
        draft = self._drafts.get(file)
        self._selection.copy_changed(file, draft.result if draft else None)
        copy = self._selection.copies.get(file)
        file.stand_in = copy.report if copy else None
        self.results.refresh(file)

    def _arm(self) -> None:
        self._armed = True
        self._refresh()

    def _refresh(self) -> None:
        files, armed, panel = self.results.files, self._armed, self.panel
        making, ticked = self._selection.unfinished, self._selection.ticked
        how_many = "" if self._single else f" {len(ticked)} of {len(files)}"
        anyway = " anyway" if self._selection.warns else ""
        self.share.setText(f"Share{how_many}{anyway}")
        self.share.setEnabled(armed and bool(ticked) and not making)
        if self._single:
            if panel.is_offering or self._drafts.get(panel.file):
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
            self.share_copy.setVisible(any(file.copy_would_help for file in files))
            self.share_copy.setEnabled(armed and fixable > 0)
        self.use_copy.setVisible(not self._single and panel.is_offering)
        self.use_copy.setChecked(panel.file in self._selection.copies)
        for widget in (self.feedback, self.explanation.findings.always):
            widget.setEnabled(armed)
        self.set_lead(self._lead(making))
        # A copy has no location, so a caveat is about originals only.
        pairs = zip(files, self._question.files, strict=True)
        caveats = [each.release.caveat for file, each in pairs if not file.stand_in]
        self.caveats.setText("\n".join(wording.caveat_lines(caveats, self._single)))
        self.caveats.setVisible(any(caveats))

    def _lead(self, making: int) -> str:
        files, site = self.results.files, wording.printable(self._question.site)
        if self._single:
            return f"You are about to share this with {site}"
        state = f"{tally_of(files)}. Tick the ones to share."
        if making:
            state = f"Making {wording.safe_copies(making)}…"
        return f"You are about to share {len(files)} photos with {site}\n{state}"
