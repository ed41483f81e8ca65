import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QFileOpenEvent

from privacy_guard.desktop.instance import ACTIVATION_TOKEN, Instance
from privacy_guard.gui.tray.launches import Launches


@pytest.fixture
def launches(home, qapp):
    instance = Instance(home)
    assert instance.claim()
    return Launches(instance)


def test_one_launch_for_each_file_makes_one_batch(launches, home, qtbot):
    for name in ("a.jpg", "b.jpg"):
        Instance(home).hand_over([Path(name)])
    with qtbot.waitSignal(launches.opened, timeout=30_000) as opened:
        pass
    assert sorted(opened.args[0]) == [Path("a.jpg"), Path("b.jpg")]


def test_files_that_macos_sends_as_events_are_opened(launches, qtbot, qapp):
    with qtbot.waitSignal(launches.opened, timeout=30_000) as opened:
        assert launches.eventFilter(qapp, QFileOpenEvent("/photos/a.jpg"))
    assert opened.args == [[Path("/photos/a.jpg")]]


def test_the_activation_token_reaches_the_running_app(launches, home, qtbot, monkeypatch):
    monkeypatch.setenv(ACTIVATION_TOKEN, "from-the-launcher")
    Instance(home).hand_over([])
    del os.environ[ACTIVATION_TOKEN]
    with qtbot.waitSignal(launches.opened, timeout=30_000):
        pass
    assert os.environ[ACTIVATION_TOKEN] == "from-the-launcher"


def test_a_request_to_quit_is_not_left_for_the_next_start(launches, home, qtbot):
    (home / "launches" / "old.json").write_text('{"files": [], "quits": 1}')
    with qtbot.assertNotEmitted(launches.quit_wanted):
        qtbot.waitUntil(lambda: not any((home / "launches").iterdir()), timeout=30_000)


def test_only_a_held_lock_counts_as_running(home):
    instance = Instance(home)
    instance.claim()
    assert Instance(home).process().pid == os.getpid()
    del instance
    assert Instance(home).process() is None
    assert not Instance(home).quit()


def test_quitting_waits_for_the_process_and_not_only_for_its_lock(home):
    lingering = """
import sys, time, pathlib
from privacy_guard.desktop.instance import Instance
instance = Instance(pathlib.Path(sys.argv[1]))
print(instance.claim(), flush=True)
while not instance.collect():
    time.sleep(0.05)
del instance
time.sleep(0.5)
"""
    with subprocess.Popen([sys.executable, "-c", lingering, home], stdout=subprocess.PIPE) as app:
        assert app.stdout.readline().strip() == b"True"
        assert Instance(home).quit()
        assert app.poll() == 0
