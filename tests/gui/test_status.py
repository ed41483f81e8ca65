import threading

import pytest
from PySide6.QtWidgets import QLabel

from privacy_guard.gui.status.status_window import StatusWindow, live_facts
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.health import stored
from privacy_guard.store.settings import Folder


@pytest.fixture
def page(user, port, start_app, qtbot, tmp_path):
    """Of an app whose models have not been set up."""
    app = start_app(tmp_path)
    page = StatusWindow(
        MainThread(),
        lambda: live_facts(app.guard, app.starter, app.server, app.pause),
    )
    qtbot.addWidget(page)
    page.app = app
    return page


def words(page):
    return "\n".join(label.text() for label in page.findChildren(QLabel))


def test_it_names_each_fault_and_follows_a_change(page, qtbot, port, tmp_path):
    page.show()
    qtbot.waitUntil(lambda: page.heading.text() == "1 problem found", timeout=30_000)
    assert "not been set up" in words(page)
    assert f"Listening on port {port}" in words(page)
    page.app.preferences.set_folders([Folder(path=tmp_path / "<b>gone")])
    page.again.click()
    qtbot.waitUntil(lambda: page.heading.text() == "2 problems found", timeout=30_000)
    assert "<b>gone can't be reached" in words(page)


def test_the_window_goes_on_while_a_check_is_stuck(page, qtbot, folder, monkeypatch):
    entered, released = threading.Event(), threading.Event()
    monkeypatch.setattr(stored, "is_remote", lambda path: entered.set() or not released.wait())
    page.app.preferences.set_folders([Folder(path=folder)])
    page.show()
    qtbot.waitUntil(entered.is_set, timeout=30_000)
    assert page.heading.text() == "Checking…"
    released.set()
    qtbot.waitUntil(lambda: str(folder) in words(page), timeout=30_000)
