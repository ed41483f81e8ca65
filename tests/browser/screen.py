"""A virtual screen with a real mouse, keyboard and clipboard, so that events are the real thing."""

import base64
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.browser.waiting import pause, until

DRAG_SOURCE = (1240, 40)


def as_files(paths):
    return {"text/uri-list": "".join(f"{path.as_uri()}\r\n" for path in paths).encode()}


class Screen:
    def __init__(self, home):
        self._processes = []
        self.environment = os.environ | {
            "HOME": str(home),
            "QT_QPA_PLATFORM": "xcb",
            "GDK_BACKEND": "x11",
            "WAYLAND_DISPLAY": "",
            "XDG_SESSION_TYPE": "x11",
            # Without a bus, browsers open their own file dialog and not the desktop's.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "LANGUAGE": "en",
        }
        server = self._start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset")
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self._start("openbox")
        self._source = self._start(sys.executable, Path(__file__).with_name("file_manager.py"))

    def _start(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._processes.append(subprocess.Popen(command, env=self.environment, text=True, **pipes))
        return self._processes[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.terminate()
            process.communicate()

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=30
        )
        return done.stdout.strip()

    def active_title(self):
        return self.do("getactivewindow", "getwindowname")

    def copy(self, content):
        encoded = {kind: base64.b64encode(data).decode() for kind, data in content.items()}
        print(json.dumps(encoded), file=self._source.stdin, flush=True)
        assert self._source.stdout.readline() == "ready\n"

    def drag(self, start, end, has_arrived):
        x, y = end
        self.do("mousemove", *start, "mousedown", 1)

        def hover():
            self.do("mousemove", x + 2, y, "sleep", 0.03, "mousemove", x, y)
            return has_arrived()

        try:
            until(hover, "the drag to reach the page")
            hover()
        finally:
            self.do("mouseup", 1)

    def choose(self, path):
        """Answer the browser's file dialog."""

        def dialog_is_open():
            return self.active_title().startswith(("Open", "Select", "File Upload"))

        def answered():
            # The dialog drops keys while it is still filling itself, so this may take two goes.
            self.do("key", "ctrl+l", "ctrl+a", "ctrl+v", "sleep", 0.15, "key", "alt+o")
            for _ in range(20):
                if not dialog_is_open():
                    return True
                pause(0.05)
            return False

        self.copy({"text/plain": str(path).encode()})
        until(dialog_is_open, "the file dialog")
        until(answered, "the file dialog to close")
