"""The safe copy of the photo on show: what went, what remains, and where to put it."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget
from shiboken6 import isValid

from privacy_guard import wording
from privacy_guard.checking.results import SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.gui.warning import exporting
from privacy_guard.gui.warning.bulk import Bulk
from privacy_guard.gui.warning.drafts import Draft, Drafts
from privacy_guard.gui.warning.explanation import PhotoView
from privacy_guard.gui.widgets.listed_file import ListedFile, to_image
from privacy_guard.gui.widgets.look import faded, icon, label
from privacy_guard.gui.widgets.prompts import choose_folder
from privacy_guard.sharing.notes import copy_notes
from privacy_guard.sharing.remains import leaves_text

# Paging through a list should not queue a copy of every photo passed.
_SETTLE_MS = 200
_THUMBNAIL = 96
_INVITATION = "Cover faces or text, and remove what the file hides. The original stays as it is."


def copy_action(verb: str, copy: SafeCopy | None) -> str:
    """A button's text. A copy that still warns is not called safe."""
    warns = copy and copy.report.warn
    return f"{verb} the copy anyway" if warns else f"{verb} safe copy"


class CopyPanel(QWidget):
    """A photo that warns gets its copy unasked, so that one click can fix it."""

    changed = Signal()

    def __init__(self, drafts: Drafts) -> None:
        super().__init__()
        self.setAccessibleName("Safe copy")
        self.drafts = drafts
        self.bulk = Bulk(drafts)
        # Otherwise signal connections would keep a closed dialog's photos in memory.
        for helper in (drafts, self.bulk):
            helper.setParent(self)
        self.in_use: Collection[ListedFile] = ()
        """Their copies are kept when another photo is shown."""
        self.file: ListedFile | None = None
        self._status_lasts = False
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._prepare)

        self.photo = PhotoView(_THUMBNAIL)
        self.photo.setFixedSize(_THUMBNAIL, _THUMBNAIL)
        self.photo.setAccessibleName("Preview of the safe copy")
        self._badge = QLabel()
        self.removed, self.remains, self.status = label(), label(), label(bold=True)
        self.neutral = QCheckBox("Neutral file name")
        self.neutral.setChecked(True)
        self.neutral.setToolTip("A file’s name can give away a date, a place or a person.")
        self.row = QHBoxLayout()
        self.edit = self._button("", self._edit)
        self.save = self._button("&Save…", self._save)
        self.to_clipboard = self._button("Copy to clip&board", self._to_clipboard)
        self.row.addSpacing(6)
        self.row.addWidget(self.neutral)
        self.row.addStretch()
        self._lay_out()
        drafts.changed.connect(self._refresh)
        self.bulk.said.connect(lambda text: self.say(text, lasting=True))
        self.bulk.passed.connect(self._release)

    def _lay_out(self) -> None:
        title = label("Safe copy", bold=True)
        title.setWordWrap(False)
        head = QHBoxLayout()
        head.addWidget(title)
        head.addWidget(self.status, 1)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight)
        verdict = QHBoxLayout()
        verdict.addWidget(self._badge, 0, Qt.AlignmentFlag.AlignTop)
        verdict.addWidget(self.remains, 1)
        words = QVBoxLayout()
        words.setSpacing(5)
        words.addLayout(head)
        words.addWidget(self.removed)
        words.addLayout(verdict)
        words.addStretch()
        words.addLayout(self.row)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(14)
        layout.addWidget(self.photo, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(words, 1)

    @property
    def copy(self) -> SafeCopy | None:
        return self.drafts.copy_of(self.file)

    @property
    def is_offering(self) -> bool:
        """Whether there is a copy, or one is on its way."""
        draft = self.drafts.get(self.file)
        if draft:
            return not isinstance(draft.result, GuardError)
        return self.file is not None and self.file.copy_would_help

    def named(self, copy: SafeCopy, number: int | None = None) -> SafeCopy:
        return copy.named_neutrally(number) if self.neutral.isChecked() else copy

    def show_file(self, file: ListedFile | None) -> None:
        before, self.file = self.file, file
        if before and not self.bulk.is_running:
            self._release(before)
        self._clear_status()
        self._settling.start()
        self._refresh()

    def say(self, text: str, lasting: bool = False) -> None:
        """Unless it is `lasting`, the message is cleared when the copy changes."""
        if isValid(self):
            self._status_lasts = lasting
            self.status.setText(wording.printable(text))
            self.changed.emit()

    def save_all(self, files: Sequence[ListedFile]) -> None:
        numbers = {file: number for number, file in enumerate(files, 1)}

        def start(folder: Path) -> None:
            def deliver(file: ListedFile, copy: SafeCopy, proceed: Callable[[], None]) -> None:
                def saved(result: Path | GuardError) -> None:
                    self.bulk.stop(str(result)) if isinstance(result, GuardError) else proceed()

                name = self.named(copy, numbers[file]).name
                exporting.save(copy, folder / name, self.drafts.main, saved)

            self.bulk.start(files, deliver, "saved", hold=False)

        choose_folder(self.window(), "Save the safe copies in", start)

    def reset(self) -> None:
        self._settling.stop()
        self.bulk.stop()
        self.drafts.clear()
        self.say("")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._settling.start()
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.palette().color(QPalette.ColorRole.WindowText)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(text, 0.18))
            painter.setBrush(faded(text, 0.04))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(action)
        self.row.addWidget(button)
        return button

    def _clear_status(self) -> None:
        if not self._status_lasts:
            self.status.clear()

    def _prepare(self) -> None:
        if self.file and self.file.copy_would_help and self.isVisible():
            self.drafts.prepare(self.file)

    def _release(self, file: ListedFile) -> None:
        draft = self.drafts.get(file)
        if draft and not draft.edited and file not in (self.file, *self.in_use):
            self.drafts.forget(file)

    def _edit(self) -> None:
        assert self.file
        self._clear_status()
        self.drafts.edit(self.file, self.window())

    def _save(self) -> None:
        copy = self.copy
        assert copy

        def saved(result: Path | GuardError) -> None:
            self.say(f"Saved as {result.name}" if isinstance(result, Path) else str(result))

        exporting.choose_file(
            self.window(),
            self.named(copy).name,
            lambda target: exporting.save(copy, target, self.drafts.main, saved),
        )

    def _to_clipboard(self) -> None:
        assert self.copy
        self.say("Copying…")
        exporting.to_clipboard(
            self.copy,
            self.drafts.guard,
            self.drafts.main,
            lambda done: self.say("On the clipboard" if done else "It could not be copied."),
        )

    def _refresh(self) -> None:
        copy, offering = self.copy, self.is_offering
        removed, remains = self._notes(self.drafts.get(self.file))
        self.removed.setText(wording.printable(removed))
        self.remains.setText(wording.printable(remains))
        self.remains.setVisible(offering)
        self._badge.setVisible(copy is not None)
        thumbnail = copy.thumbnail if copy else None
        self.photo.show_image(to_image(thumbnail) if thumbnail else QImage(), absent="")
        if copy:
            side = self.fontMetrics().height()
            self._badge.setPixmap(icon(wording.shown_verdict(copy.report)).pixmap(side))
        self.edit.setText("Choose what to co&ver…" if offering else "&Make a safe copy…")
        for widget in (self.photo, self.save, self.to_clipboard, self.neutral):
            widget.setVisible(offering)
        self.save.setEnabled(copy is not None)
        self.to_clipboard.setEnabled(copy is not None)
        self.changed.emit()

    def _notes(self, draft: Draft | None) -> Sequence[str]:
        if draft and (copy := draft.copy):
            removed, remains = copy_notes(copy)
            assert self.file
            original = Path(self.file.source.name)
            if copy.re_encoded and original.suffix and original.name != copy.name:
                removed += f" It is now a {copy.suffix[1:].upper()} file."
            if leaves_text(copy) and not draft.edited:
                removed += " Other text is not covered."
            return removed, remains
        if draft and draft.result:
            return f"No safe copy can be made. {draft.result}", ""
        return "Making a copy, and checking it again…" if self.is_offering else _INVITATION, ""
