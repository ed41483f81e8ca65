"""The one list of files in watched folders and outboxes that wait for a decision."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListView, QPushButton

from privacy_guard import wording
from privacy_guard.checking.jobs import SafeCopy
from privacy_guard.folders.arrivals import SYNC_CAVEAT, Case
from privacy_guard.folders.holding import Held
from privacy_guard.folders.keeper import FolderGuard
from privacy_guard.gui.warning.copy_panel import copy_action
from privacy_guard.gui.warning.dialog import GUARD_MS, Previewer, ReportDialog
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.prompts import show_folder
from privacy_guard.gui.widgets.results import Results
from privacy_guard.gui.widgets.row import Entry
from privacy_guard.sharing.naming import as_replacement

_SWEEP_MS = 30
_AT_ONCE = 50


class Review(ReportDialog):
    def __init__(
        self, guard: FolderGuard, previewer: Previewer, feedback: Feedback, drafts: Drafts
    ) -> None:
        super().__init__(Results(), previewer, feedback, drafts, None)
        self._guard, self._main = guard, drafts.main
        self._cases: dict[Entry, Case] = {}
        self._entries: dict[Case, Entry] = {}
        self._undoable: list[Held] = []
        self._leaving: list[Entry] = []
        self._is_sweeping = False
        self._sweeping = QTimer(self, singleShot=True, interval=_SWEEP_MS)
        self._sweeping.timeout.connect(self._sweep)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.place = label()
        self.column.insertWidget(3, self.place)
        # A folder's files would all come to be called the same.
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
        self.list.selectionModel().selectionChanged.connect(self._refresh)
        self._refresh()

    def add(self, case: Case, entry: Entry) -> None:
        self._cases[entry], self._entries[case] = case, entry
        self.results.append(entry)
        self._refresh()

    def remove(self, case: Case) -> None:
        """In a moment, with others: one at a time, a thousand would freeze the window."""
        self._leaving.append(self._entries.pop(case))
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
        self._refresh()
        super().done(result)

    def _sweep(self) -> None:
        gone, self._leaving = set(self._leaving[:_AT_ONCE]), self._leaving[_AT_ONCE:]
        self._is_sweeping = True
        self.results.remove(gone)
        self._is_sweeping = False
        self.panel.bulk.skip(gone)
        for entry in gone:
            del self._cases[entry]
            self.panel.drafts.forget(entry)
        if self._leaving:
            self._sweeping.start()
        if not self._cases:
            self.panel.show_entry(None)
            self.panel.reset()
            self.panel.hide()
        self._refresh()
        if not (self._cases or self._undoable):
            self.hide()

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        self._row.addWidget(button)
        button.clicked.connect(action)
        return button

    def _chosen(self) -> list[Case]:
        return [self._cases[entry] for entry in self._chosen_entries()]

    def _chosen_entries(self) -> list[Entry]:
        # By ranges: asking Qt for each selected index calls back into Python for every row.
        ranges = self.list.selectionModel().selection()
        spans = [slice(r.top(), r.bottom() + 1) for r in map(ranges.at, range(ranges.count()))]
        return [entry for span in spans for entry in self.results.entries[span]]

    def _fixable(self, in_outbox: bool) -> list[Entry]:
        chosen = [e for e in self._chosen_entries() if self._cases[e].in_outbox == in_outbox]
        return [entry for entry in chosen if entry.has_findings or self.panel.drafts.get(entry)]

    def _disarm(self) -> None:
        self._arming.start()
        self._refresh_sending()

    def _refresh_sending(self) -> None:
        if self._is_sweeping or not self.isVisible():
            return
        armed, idle = not self._arming.isActive(), not self.panel.bulk.is_running
        held, loose, copy = self._fixable(True), self._fixable(False), self.panel.copy
        chosen = self._chosen()
        originals = sum(case.in_outbox for case in chosen)
        what = f" {originals:,}" if len(chosen) > 1 else " the original" if held else ""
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
        return self._chosen_entries() == [self.panel.entry]

    def _send_copies(self) -> None:
        def send(entry: Entry, copy: SafeCopy, proceed: Callable[[], None]) -> None:
            name = self.panel.name_for(entry, copy)
            self._guard.send_copy(self._cases[entry], as_replacement(copy, name))
            proceed()

        if not self._is_single():
            self.panel.bulk.start(self._fixable(True), send, "sent", hold=True)
        elif self.panel.entry and self.panel.copy:
            send(self.panel.entry, self.panel.copy, self._disarm)

    def _refresh(self) -> None:
        if self._is_sweeping:
            return
        selection, count = self.list.selectionModel(), len(self.results.entries)
        if count and not selection.hasSelection():
            row = self.results.index(max(self.list.currentIndex().row(), 0))
            selection.setCurrentIndex(row, selection.SelectionFlag.ClearAndSelect)
        chosen = self._chosen()
        held = sum(case.in_outbox for case in chosen)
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
        for case in self._chosen():
            if case.in_outbox == in_outbox:
                self._guard.keep(case)

    def _move_out(self) -> None:
        moved = self._undoable = []
        for case in self._chosen():
            self._guard.move_out(case, lambda held: self._main.post(lambda: moved.append(held)))

    def _undo(self) -> None:
        for held in self._undoable:
            self._guard.put_back(held)
        self._undoable = []
        self._refresh()

    def _show_in_folder(self) -> None:
        show_folder(self._chosen()[0].arrival.path.parent)


def _place_text(case: Case) -> str:
    folder = case.arrival.folder
    if folder.destination:
        text = f"It waits in the outbox {folder.path}, and has not gone to {folder.destination}."
        if case.keeps_location:
            text += " Its location could not be removed."
        return wording.printable(text)
    return f"It is in {wording.printable(str(case.arrival.path.parent))}.\n{SYNC_CAVEAT}"


def _many_text(chosen: list[Case], held: int) -> str:
    caveat = f"\n{SYNC_CAVEAT}" if held < len(chosen) else ""
    return f"{len(chosen):,} files are selected.{caveat}" if chosen else ""
