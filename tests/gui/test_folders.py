import json
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from privacy_guard.browser.uploads import Upload
from privacy_guard.checking.status import State
from privacy_guard.gui.widgets.look import icon
from privacy_guard.media.source import Source
from privacy_guard.store.history import Outcome
from privacy_guard.store.settings import Folder
from privacy_guard.store.settings_file import SettingsFile
from tests import pictures
from tests.desktops import free_port
from tests.samples import HARMLESS, PRIVATE, names

WAIT = 120_000


def watch(app, path, destination=None):
    app.preferences.set_folders([Folder(path=path, destination=destination)], scan=[path])


def waiting(app):
    return [entry.name for entry in app.review.results.files]


def answer(window, text):
    box = next(box for box in window.findChildren(QMessageBox) if box.isVisible())
    next(button for button in box.buttons() if button.text() == text).click()


@pytest.mark.parametrize("count", [30, pytest.param(1000, marks=pytest.mark.full)])
def test_many_photos_at_once(app, wait, folder, count):
    notices, checked, checked_before_drop = [], [], []
    app.news.notice.connect(lambda text, waits: notices.append(text))
    tell = app.news.checked
    app.news.checked = lambda case, result: (checked.append(case.arrival.path), tell(case, result))
    watch(app, folder)
    for n in range(count):
        (folder / f"{n}.jpg").write_bytes(HARMLESS if n % 10 else PRIVATE)

    wait(lambda: len(checked) > count / 20)
    app.batches.finished.connect(lambda batch: checked_before_drop.append(len(checked)))
    at_drop = len(checked)
    app.batches.check_sources([Source("dropped", HARMLESS)])
    wait(lambda: checked_before_drop)
    assert checked_before_drop[0] - at_drop <= 3  # One under way, and results still in transit.

    wait(lambda: len(checked) >= count and len(waiting(app)) >= count / 10, timeout=10 * WAIT)
    assert Counter(checked) == Counter(folder.iterdir())
    assert len(notices) == 1
    assert app.menu.review.text() == f"Review {count // 10} files…"

    app.review.list.selectAll()
    assert app.review.keep.text() == f"Keep {count // 10}"
    app.review.keep.click()
    wait(lambda: not waiting(app))
    assert len(names(folder)) == count


def test_a_warning_after_the_list_was_emptied_is_announced_again(app, wait, folder):
    notices = []
    app.news.notice.connect(lambda text, waits: notices.append(text))
    watch(app, folder)
    for count, (name, content) in enumerate(
        {"a.mp4": b"?", "b.jpg": PRIVATE, "c.jpg": PRIVATE}.items()
    ):
        (folder / name).write_bytes(content)
        wait(lambda count=count: len(notices) > count)
        app.review.keep.click()
        wait(lambda: not waiting(app))
    assert notices == ["A new video was not checked", *["A new photo looks private"] * 2]


def test_move_out_with_undo(app, wait, folder, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    (folder / "a.jpg").write_bytes(PRIVATE)
    watch(app, folder)
    review = app.review
    wait(review.isVisible)  # With no tray to notify through.
    assert "may upload a file before it is checked" in review.place.text()
    assert app.tray.icon().cacheKey() == icon("attention").cacheKey()
    assert not review.send.isVisible()
    review.show_in_folder.click()
    assert [url.toLocalFile() for url in opened] == [folder.as_posix()]

    review.move_out.click()
    wait(review.undo.isVisible)
    assert names(folder) == waiting(app) == []
    assert app.profile.history.recent(1)[0].outcome is Outcome.MOVED_OUT
    review.undo.click()
    wait(lambda: app.profile.history.recent(1)[0].outcome is Outcome.KEPT)
    assert (folder / "a.jpg").read_bytes() == PRIVATE


def test_an_outbox_from_the_settings_to_the_destination(app, wait, folder, destination):
    (folder / "a.jpg").write_bytes(PRIVATE)
    app.menu.settings.trigger()
    app.settings_window.folders.add_outbox(folder, destination)
    answer(app.settings_window, "Add the outbox")
    wait(lambda: app.review.send.isVisible() and app.review.send.isEnabled())
    assert not app.review.keep.isVisible()
    assert names(destination) == []
    app.review.send.click()
    wait(lambda: not app.review.isVisible())
    assert (names(folder), names(destination)) == ([], ["a.jpg"])


def test_a_pause_holds_outboxes_lets_uploads_by_and_ends_by_itself(
    app, qtbot, wait, folder, destination, monkeypatch
):
    states = []
    wait(lambda: app.starter.readiness.state is State.READY)
    monkeypatch.setattr(app.server, "set_state", states.append)
    monkeypatch.setattr("privacy_guard.app.HOUR", 4)
    app.menu.pause.trigger()
    watch(app, folder, destination)
    (folder / "a.jpg").write_bytes(HARMLESS)
    qtbot.wait(2000)
    assert (names(destination), states, app.menu.state.text()) == ([], ["paused"], "Paused")
    [decision] = app.reviewer.review(
        Upload("https://a.example", (Source("a", PRIVATE),)), None
    ).result(0)
    assert decision.share

    app.menu.resume.trigger()
    app.menu.pause_hour.trigger()
    assert app.menu.state.text().startswith("Paused until")
    wait(lambda: names(destination) == ["a.jpg"])
    assert states[-1] == "ready"


def test_should_have_warned_then_this_is_fine_then_undo(app, wait, folder, dialog_of):
    app.batches.check_sources([Source("flower", HARMLESS)])
    wait(lambda: app.batches.results.files[0].report)
    app.window.details_wanted.emit(app.batches.results.files[0])
    feedback = dialog_of(app).feedback
    assert feedback.button.text() == "Should have warned"
    feedback.button.click()
    assert feedback.note.text() == "Noted. Similar photos will warn."

    for name in ("a.jpg", "b.jpg"):
        pictures.flower().crop((30, 20, 600, 400)).save(folder / name)
    (folder / "c.jpg").write_bytes(PRIVATE)
    watch(app, folder)
    wait(lambda: len(waiting(app)) == 3 and app.review.isVisible())
    rows = {name: app.review.results.index(row) for row, name in enumerate(waiting(app))}
    app.review.list.setCurrentIndex(rows["c.jpg"])
    assert not app.review.feedback.isVisible()  # An identity document can't be called fine.
    app.review.list.setCurrentIndex(rows["a.jpg"])
    assert app.review.explanation.headline.text() == "This photo may be private"
    app.review.feedback.button.click()
    wait(lambda: waiting(app) == ["c.jpg"])

    app.menu.recent.trigger()
    app.activity.tabs.setCurrentWidget(app.activity.corrections)
    assert app.activity.corrections.table.topLevelItemCount() == 2
    app.activity.corrections.table.selectAll()
    app.activity.undo.click()
    assert app.profile.corrections.all == ()


def test_uploads_leave_history_but_not_from_private_windows(app, wait, dialog_of):
    for site, private_window in (("https://hidden.example", True), ("https://shop.example", False)):
        app.reviewer.review(Upload(site, (Source("a.jpg", PRIVATE),), private_window), lambda: None)
        dialog_of(app).reject()
    [record] = app.profile.history.recent(9)
    assert (record.place, record.outcome) == ("https://shop.example", Outcome.NOT_SHARED)
    app.menu.recent.trigger()
    assert app.activity.checks.table.topLevelItem(0).text(4) == "Not shared"
    app.activity.clear.click()
    answer(app.activity, "Clear")
    assert app.profile.history.recent(9) == []


def test_settings_take_effect_at_once_and_are_saved(app, qtbot, wait, home):
    window = app.settings_window
    app.menu.settings.trigger()
    window.levels["careful"].click()
    window.categories["portrait"].click()
    window.site.setText("not a site")
    qtbot.keyClick(window.site, Qt.Key_Return)
    assert "not the address of a site" in window.problem.text()
    window.site.setText("https://www.Family.example/upload")
    qtbot.keyClick(window.site, Qt.Key_Return)
    upload = Upload("https://family.example", (Source("a.jpg", PRIVATE),))
    assert app.reviewer.review(upload, None).result(120)[0].share

    standard = app.guard.submit_check(Source("a", PRIVATE)).result(120).report.score
    qtbot.keyClick(window.model, Qt.Key_Down)
    assert app.guard.submit_check(Source("a", PRIVATE)).result(120).report.score != standard
    saved = SettingsFile(home).current
    assert (saved.sensitivity, saved.muted, saved.model) == ("careful", ("portrait",), "paper")
    assert saved.trusted_sites == ("family.example",)


def test_shortening_the_history_asks_first(app, qtbot):
    app.menu.settings.trigger()
    for choice, days in (("Cancel", 30), ("Delete them", 7)):
        qtbot.keyClick(app.settings_window.retention, Qt.Key_Up)
        answer(app.settings_window, choice)
        assert app.profile.settings.history_days == days


def shows_a_fault(app):
    is_red = app.tray.icon().cacheKey() == icon("failed").cacheKey()
    assert (
        is_red
        == (app.menu.state.text() == "Some protection is off")
        == app.window.problems.isVisible()
    )
    return is_red


def test_damaged_settings_show_at_every_start_until_they_are_reset(start_app, home):
    (home / "settings.json").write_text("{")
    start_app().stop()
    app = start_app()
    assert shows_a_fault(app)
    assert "settings could not be read" in app.window.problems.detail.text()
    assert app.greet() is None
    app.window.problems.button.click()
    answer(app.window, "Reset")
    assert not shows_a_fault(app)
    assert [path.read_text() for path in home.glob("settings.json.damaged-*")] == ["{"]


def test_settings_that_become_readable_take_effect(start_app, wait, home, folder, destination):
    SettingsFile(home).change(folders=[Folder(path=folder, destination=destination)])
    whole = (home / "settings.json").read_bytes()
    (home / "settings.json").write_bytes(whole[:30])
    (folder / "a.jpg").write_bytes(HARMLESS)
    app = start_app()
    assert shows_a_fault(app)
    (home / "settings.json").write_bytes(whole)
    wait(lambda: names(destination) == ["a.jpg"])
    assert not shows_a_fault(app)


def test_pairings_that_become_readable_take_effect(start_app, wait, home, port):
    whole = (home / "browsers.json").read_bytes()
    (home / "browsers.json").write_text(json.dumps({"port": free_port(), "browsers": [1]}))
    app = start_app()
    assert shows_a_fault(app)
    (home / "browsers.json").write_bytes(whole)
    wait(lambda: not app.problems)
    assert app.server.pairing_code().startswith(f"PG-{port}-")


@pytest.mark.parametrize("is_loop", [False, True])
def test_a_folder_that_cannot_be_reached_is_a_fault_until_it_can(app, wait, tmp_path, is_loop):
    drive = tmp_path / "drive"
    if is_loop:
        drive.symlink_to(drive)
    watch(app, drive)
    wait(lambda: "is not being watched" in app.window.problems.detail.text())
    assert shows_a_fault(app)
    assert not app.window.problems.button.isVisible()
    drive.unlink(missing_ok=True)
    drive.mkdir()
    wait(app.window.problems.isHidden)
    assert not shows_a_fault(app)


def test_the_welcome_suggests_folders_and_comes_once(app, wait, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    at_login = []
    monkeypatch.setattr(
        "privacy_guard.gui.welcome.welcome_dialog.set_start_at_login", at_login.append
    )
    (tmp_path / "Dropbox").mkdir()
    (tmp_path / "Dropbox" / "old.jpg").write_bytes(PRIVATE)
    welcome = app.greet()
    assert welcome.folders[tmp_path / "Dropbox"].isChecked()
    welcome.scan.click()
    welcome.at_login.click()
    welcome.start.click()
    wait(lambda: waiting(app) == ["old.jpg"])
    assert at_login == [True]
    assert app.preferences.settings.remove_location
    assert app.greet() is None
