"""The one list of files in watched folders and outboxes that wait for a decision."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListView, QPushButton

from privacy_guard import wording
from privacy_guard.checking.results import SafeCopy
from privacy_guard.folders.arrivals import SYNC_CAVEAT, CheckedArrival
from privacy_guard.folders.holding import Held
from privacy_guard.folders.keeper import FolderKeeper
from privacy_guard.gui.warning.copy_panel import copy_action
from privacy_guard.gui.warning.dialog import GUARD_MS, Previewer, ReportDialog
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.prompts import show_folder
from privacy_guard.gui.widgets.result_list import Results

_SWEEP_MS = 30
_AT_ONCE = 50


class Review(ReportDialog):
    def __init__(
        self, keeper: FolderKeeper, previewer: Previewer, feedback: Feedback, drafts: Drafts
    ) -> None:
        super().__init__(Results(), previewer, feedback, drafts, None)
        self._keeper, self._main = keeper, drafts.main
        self._arrivals: dict[ListedFile, CheckedArrival] = {}
        self._files: dict[CheckedArrival, ListedFile] = {}
        self._undoable: list[Held] = []
        self._leaving: list[ListedFile] = []
        self._is_sweeping = False
        self._sweeping = QTimer(self, singleShot=True, interval=_SWEEP_MS)
        self._sweeping.timeout.connect(self._sweep)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.place = label()
        self.column.insertWidget(3, self.place)
        # Neutral names start off, or a folder's files would all get the same name.
        self.panel.neutral.setChecked(False)

        self._emptied = label(
            "Nothing more waits for you.\n"
            "What you moved out, and the originals of copies, are under Recent checks, Moved out.",
            1.1,
        )
        self._emptied.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.column.insertWidget(0, self._emptied, 100)

        # A button box would reorder these each time one is hidden or shown.
        self._row = QHBoxLayout()
        self.show_in_folder = self._button("Show in folder", self._show_in_folder)
        self.undo = self._button("", self._undo)
        self._row.addStretch()
        self.save_all = self._button("", lambda: self.panel.save_all(self._fixable(False)))
        self.send_copy = self._button("", self._send_copies)
        self.send = self._button("", lambda: self._keep(in_outbox=True))
        self.keep = self._button("", lambda: self._keep(in_outbox=False))
        self.move_out = self._button("", self._move_out)
        self.later = self._button("", self.reject)
        self.buttons.hide()
        self.column.addLayout(self._row)
        self.later.setDefault(True)

        # Sending can't be undone, so a click that was meant for the file before must not count.
        self._arming = QTimer(self, singleShot=True, interval=GUARD_MS)
        self._arming.timeout.connect(self._refresh_sending)
        self.panel.changed.connect(self._refresh_sending)
        self.list.selectionModel().currentChanged.connect(self._disarm)
        self.list.selectionModel().selectionChanged.connect(self.refresh)
        self.refresh()

    def add(self, arrived: CheckedArrival, file: ListedFile) -> None:
        self._arrivals[file], self._files[arrived] = arrived, file
        self.results.append(file)
        self.refresh()

    def remove(self, arrived: CheckedArrival) -> None:
        """Rows go in batches, since a thousand single removals would freeze the window."""
        self._leaving.append(self._files.pop(arrived))
        if not self._sweeping.isActive():
            self._sweeping.start()

    def show_quietly(self) -> None:
        """Without taking the keyboard from whatever the person is doing."""
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.show()
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._disarm()
        self.later.setFocus()

    def done(self, result: int) -> None:
        self._undoable.clear()
        self.refresh()
        super().done(result)

    def _sweep(self) -> None:
        gone, self._leaving = set(self._leaving[:_AT_ONCE]), self._leaving[_AT_ONCE:]
        self._is_sweeping = True
        self.results.remove(gone)
        self._is_sweeping = False
        self.panel.bulk.skip(gone)
        for file in gone:
            del self._arrivals[file]
            self.panel.drafts.forget(file)
        if self._leaving:
            self._sweeping.start()
        if not self._arrivals:
            self.panel.show_file(None)
            self.panel.reset()
            self.panel.hide()
        self.refresh()
        if not (self._arrivals or self._undoable):
            self.hide()

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        self._row.addWidget(button)
        button.clicked.connect(action)
        return button

    def _chosen(self) -> list[CheckedArrival]:
        return [self._arrivals[file] for file in self._chosen_files()]

    def _chosen_files(self) -> list[ListedFile]:
        # By ranges: asking Qt for each selected index calls back into Python for every row.
        ranges = self.list.selectionModel().selection()
        spans = [slice(r.top(), r.bottom() + 1) for r in map(ranges.at, range(ranges.count()))]
        return [file for span in spans for file in self.results.files[span]]

    def _fixable(self, in_outbox: bool) -> list[ListedFile]:
        chosen = [e for e in self._chosen_files() if self._arrivals[e].in_outbox == in_outbox]
        return [file for file in chosen if file.copy_would_help or self.panel.drafts.get(file)]

    def _disarm(self) -> None:
        self._arming.start()
        self._refresh_sending()

    def _refresh_sending(self) -> None:
        if self._is_sweeping or not self.isVisible():
            return
        armed, idle = not self._arming.isActive(), not self.panel.bulk.is_running
        held, loose, copy = self._fixable(True), self._fixable(False), self.panel.copy
        chosen = self._chosen()
        originals = sum(arrived.in_outbox for arrived in chosen)
        what = f" {originals:,}" if len(chosen) > 1 else ""
        if held:  # There are copies on offer too.
            what = f" {wording.count(originals, 'original')}" if what else " the original"
        self.send.setText(f"Send{what} anyway")
        self.send.setVisible(originals > 0)
        if self._is_single():
            self.send_copy.setText(copy_action("Send", copy))
            self.send_copy.setVisible(bool(held) and self.panel.is_offering)
            self.send_copy.setEnabled(armed and copy is not None)
        else:
            self.send_copy.setText(f"Send {wording.safe_copies(len(held))}")
            self.send_copy.setVisible(bool(held))
            self.send_copy.setEnabled(armed and idle)
        self.save_all.setText(f"Save {wording.safe_copies(len(loose))}…")
        self.save_all.setVisible(len(loose) > 1)
        self.save_all.setEnabled(idle)
        self.send.setEnabled(armed)

    def _is_single(self) -> bool:
        return self._chosen_files() == [self.panel.file]

    def _send_copies(self) -> None:
        def send(file: ListedFile, copy: SafeCopy, proceed: Callable[[], None]) -> None:
            self._keeper.send_copy(self._arrivals[file], self.panel.named(copy))
            proceed()

        if not self._is_single():
            self.panel.bulk.start(self._fixable(True), send, "sent", hold=True)
        elif self.panel.file and self.panel.copy:
            send(self.panel.file, self.panel.copy, self._disarm)

    def refresh(self) -> None:
        if self._is_sweeping:
            return
        selection, count = self.list.selectionModel(), len(self.results.files)
        if count and not selection.hasSelection():
            row = self.results.index(max(self.list.currentIndex().row(), 0))
            selection.setCurrentIndex(row, selection.SelectionFlag.ClearAndSelect)
        chosen = self._chosen()
        held = sum(arrived.in_outbox for arrived in chosen)
        verb = "waits" if count == 1 else "wait"
        self.lead.setText(f"{wording.count(count, 'file')} {verb} for your decision.")
        self.lead.setVisible(count > 0)
        self._emptied.setVisible(count == 0)
        self.list.setVisible(count > 1)
        self.explanation.setVisible(count > 0)
        self.place.setText(_place_text(chosen[0]) if len(chosen) == 1 else _many_text(chosen, held))
        for button, text, number in (
            (self.move_out, "Move{} out", len(chosen)),
            (self.keep, "Keep{}", len(chosen) - held),
        ):
            button.setText(text.format(f" {number:,}" if len(chosen) > 1 else ""))
            button.setVisible(number > 0)
        self.show_in_folder.setVisible(len(chosen) == 1)
        self.undo.setText(f"Undo moving {wording.count(len(self._undoable), 'file')} out")
        self.undo.setVisible(bool(self._undoable))
        self.later.setText("Decide later" if count else "Close")
        self._refresh_sending()

    def _keep(self, in_outbox: bool) -> None:
        for arrived in self._chosen():
            if arrived.in_outbox == in_outbox:
                self._keeper.keep(arrived)

    def _move_out(self) -> None:
        moved = self._undoable = []
        for arrived in self._chosen():
            self._keeper.move_out(arrived, lambda held: self._main.post(lambda: moved.append(held)))

    def _undo(self) -> None:
        for held in self._undoable:
            self._keeper.put_back(held)
        self._undoable = []
        self.refresh()

    def _show_in_folder(self) -> None:
        show_folder(self._chosen()[0].arrival.path.parent)


def _place_text(arrived: CheckedArrival) -> str:
    folder = arrived.arrival.folder
    if folder.destination:
        text = f"It waits in the outbox {folder.path}, and has not gone to {folder.destination}."
        return "\n".join([wording.printable(text), *wording.caveat_lines([arrived.caveat], True)])
    return f"It is in {wording.printable(str(arrived.arrival.path.parent))}.\n{SYNC_CAVEAT}"


def _many_text(chosen: list[CheckedArrival], held: int) -> str:
    lines = [f"{len(chosen):,} files are selected.", *[SYNC_CAVEAT] * (held < len(chosen))]
    lines += wording.caveat_lines((arrived.caveat for arrived in chosen), of_one_file=False)
    return "\n".join(lines) if chosen else ""
