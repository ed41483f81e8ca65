"""The strip at the top of the window for set-up, failures and notices. Hidden when all is well."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout

from privacy_guard.gui.tray.starter import Readiness
from privacy_guard.gui.widgets.look import label

_STEPS = 1000


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.title = label(scale=1.1, bold=True)
        self.detail = label()
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Set-up progress")
        self.progress.setTextVisible(False)
        self.button = QPushButton()
        self.button.setDefault(True)

        words = QVBoxLayout()
        for widget in (self.title, self.detail, self.progress):
            words.addWidget(widget)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.setSpacing(16)
        layout.addLayout(words, 1)
        layout.addWidget(self.button, 0, Qt.AlignmentFlag.AlignBottom)

    def show_readiness(self, readiness: Readiness) -> None:
        self.setVisible(bool(readiness.detail or readiness.action))
        self.title.setText(readiness.title)
        self.detail.setText(readiness.detail)
        self.detail.setVisible(bool(readiness.detail))
        self.button.setText(readiness.action)
        self.button.setVisible(bool(readiness.action))
        self.progress.setVisible(readiness.progress is not None)
        if now := readiness.progress:
            self.progress.setRange(0, _STEPS if now.total else 0)
            self.progress.setValue(_STEPS * now.done // max(now.total, 1))
