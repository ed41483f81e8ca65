import socket
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from privacy_guard.browser.protocol import VERSION, Close
from privacy_guard.store.pairings import Pairings
from tests.server.peers import Client, close_code


def opened(app):
    app.window.connect_button.click()
    assert app.connect_window.isVisible()
    return app.connect_window


def copied(row):
    row.button.click()
    return QGuiApplication.clipboard().text()


def test_a_browser_is_paired_listed_and_removed(app, qtbot):
    window = opened(app)
    assert (Path(copied(window.folders[0])) / "manifest.json").is_file()
    assert window.none_yet.isVisible()
    assert not window.trouble.isVisible()

    code = copied(window.code)
    client = Client(code).authenticate("<b>Firefox")
    qtbot.waitUntil(
        lambda: window.list.count() == 1 and ": connected" in window.list.item(0).text()
    )
    assert window.list.item(0).text().startswith("<b>Firefox: ")
    assert copied(window.code) != code

    assert not window.remove.isEnabled()
    window.list.setCurrentRow(0)
    window.remove.click()
    assert close_code(lambda: [client.receive() for _ in range(9)]) == Close.UNPAIRED
    assert window.none_yet.isVisible()
    assert Pairings().browsers == ()


def test_the_server_follows_the_app(app, qtbot, port):
    client = Client(app.server.pairing_code()).authenticate()
    assert client.state == "loading"
    qtbot.waitUntil(lambda: app.starter.readiness.state == "ready", timeout=120_000)
    assert "ready" in (client.receive()["state"] for _ in range(20))
    app.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


@pytest.mark.parametrize("way_out", ["retry", "other_port"])
def test_a_taken_port_is_shown_to_someone_with_a_paired_browser(start_app, port, way_out):
    first = start_app()
    Client(first.server.pairing_code()).authenticate().socket.close()
    window = start_app().connect_window
    assert window.trouble.isVisible()
    assert f"Another program is using port {port}" in window.trouble.title.text()
    assert window.code.field.text() == ""

    if way_out == "retry":
        first.stop()
    getattr(window.trouble, way_out).click()
    assert not window.trouble.isVisible()
    with Client(copied(window.code)).authenticate().socket as connection:
        assert (connection.remote_address[1] == port) == (way_out == "retry")


def test_a_version_mismatch_is_shown(app, qtbot):
    window = opened(app)
    assert close_code(lambda: Client(copied(window.code)).hello(VERSION + 1)) == Close.VERSION
    qtbot.waitUntil(window.trouble.isVisible)
    assert "newer than this app" in window.trouble.title.text()


def test_a_folder_that_cannot_be_used_is_named(app, tmp_path):
    window = opened(app)
    (tmp_path / "letter.txt").touch()
    window.save_extension(tmp_path)
    assert str(tmp_path) in window.trouble.title.text()
    window.save_extension(tmp_path / "new")
    assert not window.trouble.isVisible()
    assert copied(window.folders[1]) == str(tmp_path / "new")
