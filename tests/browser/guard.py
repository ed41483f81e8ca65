"""The real app, with the real model, and a person who answers its real dialog."""

import socket
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from privacy_guard.app import App
from privacy_guard.checking.status import State
from privacy_guard.sharing.outgoing import Decision
from privacy_guard.store.pairings import Pairings
from tests.browser.waiting import until


class RunningApp:
    def __init__(self, config, home):
        self._config, self._home = config, home
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.app = None
        self.uploads = []
        # Cleared by a test that needs a check to take its time.
        self.may_check = threading.Event()
        self.may_check.set()
        self._answers = []

    def start(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PRIVACY_GUARD_HOME", str(self._home))
            if Pairings().port != self.port:
                Pairings().move(self.port)
            self.app = App(self._config.models_dir)
        self.server = self.app.server
        review = self.app.reviewer.review

        def watched(upload, on_asking):
            self.may_check.wait(30)
            self._answers.append(review(upload, on_asking))
            self.uploads.append(upload)
            return self._answers[-1]

        self.app.reviewer.review = watched
        self.app.start()
        until(lambda: self.app.starter.readiness.state is State.READY, "the model", seconds=180)

    def stop(self):
        if self.app:
            self.app.stop()
            self.app = None

    def reset(self):
        """Undo what the last test did to the app."""
        self.may_check.set()
        if not self.app:
            self.start()
        self.server.start()
        self.server.set_state("ready")
        self.app.presenter.close_all()
        self.app.profile.change(remove_location=False)
        self.uploads.clear()
        self._answers.clear()

    def asking(self):
        return bool(self.app.presenter.dialogs)

    def _waiting(self):
        return [
            pair for pair in zip(self.uploads, self._answers, strict=False) if not pair[1].done()
        ]

    def question(self):
        """Wait for the dialog, and return the upload that it is about."""
        until(lambda: 0 < len(self._waiting()) == len(self.app.presenter.dialogs), "the dialog")
        upload = self._waiting()[0][0]
        assert self._dialog.isVisible()
        assert upload.site in self._dialog.lead.text()
        return upload

    @property
    def _dialog(self):
        return self.app.presenter.dialogs[0]

    def refuse(self):
        self.question()
        QTest.mouseClick(self._dialog.withhold, Qt.LeftButton)

    def share(self, tick=None):
        """In a batch, what looks fine is ticked already, and `tick` names one more."""
        names = [photo.name for photo in self.question().files]
        if tick:
            row = self._dialog.results.index(names.index(tick))
            self._dialog.results.setData(row, Qt.CheckState.Checked.value, Qt.CheckStateRole)
        until(self._dialog.share.isEnabled, "the Share button")
        QTest.mouseClick(self._dialog.share, Qt.LeftButton)

    def share_safe_copy(self):
        self.question()
        until(self._dialog.share_copy.isEnabled, "the safe copy", seconds=120)
        copy = self._dialog.panel.copy
        QTest.mouseClick(self._dialog.share_copy, Qt.LeftButton)
        return copy

    def swap(self, replacement):
        """Known bytes in place of a safe copy, which keeps the many route tests quick."""
        self.question()
        self._waiting()[0][1].set_result([Decision(True, replacement)])
        until(lambda: not self.asking(), "the dialog to go")
