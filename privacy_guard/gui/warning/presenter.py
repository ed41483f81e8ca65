"""Open warning dialogs, and feed them pictures from the worker."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from privacy_guard import wording
from privacy_guard.browser.uploads import Question
from privacy_guard.checking.results import Bitmap
from privacy_guard.guard import Guard
from privacy_guard.gui.warning.dialog import Previewer, WarningDialog
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.warning.share_dialog import ShareDialog
from privacy_guard.gui.widgets.listed_file import ListedFile, tally_of, to_image
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import bring_up
from privacy_guard.gui.widgets.threads import MainThread


class Presenter:
    def __init__(self, guard: Guard, main: MainThread, preferences: Preferences) -> None:
        self._guard = guard
        self._main = main
        self._preferences = preferences
        self.dialogs: list[QDialog] = []
        """The open ones, oldest first."""

    def explain(self, file: ListedFile, parent: QWidget) -> None:
        self._open(self._warning([file], parent))

    def warn(self, batch: Sequence[ListedFile], parent: QWidget) -> None:
        """One dialog for all that warn in the batch, and none if nothing does."""
        if warnings := [file for file in batch if file.warns]:
            dialog = self._warning(warnings, parent)
            if len(batch) > 1:
                dialog.set_lead(f"{wording.count(len(batch), 'file')}: {tally_of(batch)}.")
            self._open(dialog)

    def ask(self, question: Question) -> None:
        """Callable from any thread."""
        self._main.post(lambda: self._ask(question))

    def close_all(self) -> None:
        for dialog in list(self.dialogs):
            dialog.reject()

    def _warning(self, files: Sequence[ListedFile], parent: QWidget) -> WarningDialog:
        feedback = Feedback(self._preferences)
        return WarningDialog(files, self.previewer(), feedback, self.drafts(), parent)

    def _ask(self, question: Question) -> None:
        if question.answer.done():
            return
        files = [ListedFile.of(replace(f.checked, report=f.report)) for f in question.files]
        feedback = Feedback(self._preferences, anonymous=question.private_window)
        dialog = ShareDialog(
            question, files, self.previewer(), feedback, self.drafts(question.site)
        )

        def withdraw() -> None:
            if dialog in self.dialogs:
                dialog.reject()

        dialog.finished.connect(lambda: question.settle(dialog.decisions()))
        question.answer.add_done_callback(lambda _: self._main.post(withdraw))
        self._open(dialog)

    def _open(self, dialog: QDialog) -> None:
        self.dialogs.append(dialog)
        dialog.finished.connect(lambda: self.dialogs.remove(dialog))
        dialog.finished.connect(dialog.deleteLater)
        bring_up(dialog)
        # Wayland and Windows may refuse it the front. Then its task bar entry asks to be seen.
        QApplication.alert(dialog)

    def drafts(self, site: str = "") -> Drafts:
        """For one dialog."""
        return Drafts(self._guard, self._main, self._preferences, site)

    def previewer(self) -> Previewer:
        """For one dialog. Each request drops the one before, so paging through a list is quick."""
        pending: Future[Bitmap | None] = Future()

        def fetch(file: ListedFile, side: int, then: Callable[[QImage], None]) -> None:
            nonlocal pending
            pending.cancel()
            frame = file.report.frame if file.report else 0
            pending = self._guard.submit_preview(file.source, frame, side)
            self._main.when_done(pending, lambda got: then(to_image(got)) if got else None)

        return fetch
