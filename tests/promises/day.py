"""A day's use of every feature, as a program that runs in the sandbox.

python -m tests.promises.day FOLDER ROUNDS
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.gui.editor.editor_dialog import Editor
from privacy_guard.store.settings import Folder
from tests import pictures
from tests.command import run
from tests.findings import drawn
from tests.promises.sandbox import attempts_to_get_out
from tests.samples import HARMLESS, LOCATED, PRIVATE_LOCATED, QUICK, names
from tests.server.peers import Client

WRITTEN = [f"Card {drawn.CARD}", "marta.quill@example.org", "48 Juniper Street"]


def screenshot():
    image = drawn.screen(*WRITTEN, size=(480, 200))
    image.paste(drawn.code("WIFI:T:WPA;S:Home;P:tulipbulb;;"), (320, 30))
    return pictures.encode(image, "PNG")


def wait(condition):
    deadline = time.monotonic() + 240
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        QApplication.processEvents()
        time.sleep(0.01)
    return result


def the_dialog(app):
    return wait(lambda: app.presenter.dialogs)[0]


def close(app, dialog):
    dialog.reject()
    wait(lambda: not app.presenter.dialogs)


def drop_and_edit(app, file):
    app.open([file])
    dialog = the_dialog(app)
    wait(dialog.panel.save.isEnabled)
    dialog.panel.edit.click()
    editor = dialog.findChild(Editor)
    wait(lambda: editor.searched)
    editor.make.click()
    wait(dialog.panel.save.isEnabled)
    dialog.panel.to_clipboard.click()
    wait(lambda: dialog.panel.status.text() == "On the clipboard")
    close(app, dialog)


def paste_and_correct(app):
    QApplication.clipboard().setImage(QImage.fromData(HARMLESS))
    with_it = len(app.batches.results.files) + 1
    app.menu.clipboard.trigger()
    files = wait(lambda: len(found := app.batches.results.files) == with_it and found)
    wait(lambda: all(entry.report for entry in files))
    if not app.presenter.dialogs:  # After the correction, it warns by itself.
        app.window.details_wanted.emit(next(e for e in files if not e.report.findings))
    dialog = the_dialog(app)
    dialog.feedback.button.click()
    close(app, dialog)


def upload(app, client, number):
    def browser():
        client.check(number, screenshot())
        while (message := client.receive())["type"] in ("state", "asking"):
            pass
        assert client.receive().startswith(b"\x89PNG")
        return message

    with ThreadPoolExecutor() as pool:
        answer = pool.submit(browser)
        dialog = the_dialog(app)
        wait(dialog.share_copy.isEnabled)
        dialog.share_copy.click()
        wait(answer.done)
    assert answer.result()["photos"][0]["replacement"]
    wait(lambda: not app.presenter.dialogs)


def use_folders(app, top, number):
    (top / "outbox" / f"{number}.jpg").write_bytes(LOCATED)
    (top / "watched" / f"{number}.jpg").write_bytes(PRIVATE_LOCATED)
    wait(lambda: f"{number}.jpg" in names(top / "synced") and app.review.results.files)
    app.review.show()
    app.review.list.selectAll()
    wait(app.review.move_out.isEnabled)
    app.review.move_out.click()
    wait(lambda: not app.review.results.files and not names(top / "watched"))


def use_the_app(top, rounds):
    app = App(paths.models_dir(), QUICK)
    app.start()
    app.profile.change(remove_location=True)
    outbox = Folder(path=top / "outbox", destination=top / "synced")
    app.preferences.set_folders([Folder(path=top / "watched"), outbox])
    client = Client(app.server.pairing_code()).authenticate()
    for number in range(rounds):
        use_folders(app, top, number)
        drop_and_edit(app, top / "photos" / "screen.png")
        upload(app, client, number)
    paste_and_correct(app)
    for action in (app.menu.recent, app.menu.status, app.menu.settings, app.menu.browser):
        action.trigger()
        QApplication.processEvents()
    client.socket.close()
    shutil.copytree(app.profile.folder, top / "while running")
    app.stop()


def use_the_commands(top):
    def expect(code, *arguments):
        finished = run(*arguments)
        assert finished.returncode == code, finished.stdout + finished.stderr
        return finished.stdout

    photos = top / "photos"
    shown = expect(1, "check", photos)
    assert "Arezzo" in shown and "6467" in shown
    expect(0, "clean", photos / "screen.png", "-o", top / "copies", "--redact")
    expect(0, "extension")
    expect(0, "setup")
    assert "Models" in run("doctor").stdout
    command = [sys.executable, "-m", "privacy_guard", "watch", photos, "--scan", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
        assert json.loads(watch.stdout.readline())["warn"]
        watch.terminate()


def use_the_research_commands(top):
    """In this process, since each new one would import torch again."""
    from typer.testing import CliRunner

    from privacy_guard.cli import commands

    for side, picture in (("private", pictures.flower()), ("public", pictures.temple())):
        (folder := top / "labelled" / side).mkdir(parents=True)
        for n in range(5):
            picture.crop((12 * n, 8 * n, 500 + 12 * n, 340 + 8 * n)).save(folder / f"{n}.jpg")
    data = str(top / "labelled")
    calls = [
        ["train", data, "-o", str(top / "mine"), "--clusters", "2"],
        ["evaluate", data, "--model", str(top / "mine")],
        ["study", "tags", data, "-o", str(top / "study"), "--trials", "1", "--seeds", "1"],
    ]
    for arguments in calls:
        finished = CliRunner().invoke(commands, arguments, catch_exceptions=False)
        assert finished.exit_code == 0, finished.output


def main(top, rounds):
    os.umask(0)  # What is private must be so by its own doing.
    for name in ("photos", "watched", "outbox", "synced"):
        (top / name).mkdir()
    (top / "photos" / "screen.png").write_bytes(screenshot())
    (top / "photos" / "trip.jpg").write_bytes(LOCATED)
    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    use_the_app(top, rounds)
    use_the_commands(top)
    use_the_research_commands(top)
    attempts = attempts_to_get_out()
    # The control. The address is reserved for documentation, and has no route in here.
    with suppress(OSError), socket.socket() as line:
        line.connect(("192.0.2.1", 443))
    print(json.dumps({"attempts": attempts, "with_control": attempts_to_get_out()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
