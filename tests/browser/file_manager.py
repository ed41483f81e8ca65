"""A stand-in for the person's file manager: another program to copy and drag from.

Each line on standard input is a JSON object of media types and Base64 data. That goes to the
clipboard, and is what a drag from the window carries.
"""

import base64
import json
import sys

from PySide6.QtCore import QMimeData, QSocketNotifier, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QWidget


class Source(QWidget):
    def payload(self):
        mime = QMimeData()
        for media_type, data in self.content.items():
            mime.setData(media_type, base64.b64decode(data))
        return mime

    def read(self):
        line = sys.stdin.readline()
        if not line:
            QApplication.exit()
            return
        self.content = json.loads(line)
        QApplication.clipboard().setMimeData(self.payload())
        print("ready", flush=True)

    def mousePressEvent(self, _):
        drag = QDrag(self)
        drag.setMimeData(self.payload())
        drag.exec(Qt.DropAction.CopyAction)


if __name__ == "__main__":
    application = QApplication([])
    source = Source(f=Qt.WindowType.X11BypassWindowManagerHint)
    source.setGeometry(1200, 0, 80, 80)
    source.show()
    notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
    notifier.activated.connect(source.read)
    application.exec()
