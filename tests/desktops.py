"""Fixtures: a user with an empty home folder, and the systems that this machine is not."""

import os
import socket
import sys

import pytest

from privacy_guard.store.pairings import Pairings
from tests.winreg import Registry


@pytest.fixture
def user(tmp_path_factory, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("Only on Linux does HOME keep a test away from the real desktop")
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("HOME", str(folder))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    return folder


@pytest.fixture
def windows(user, monkeypatch):
    """Gives the registry."""
    monkeypatch.setitem(sys.modules, "winreg", Registry())
    monkeypatch.setenv("LOCALAPPDATA", str(user / "Local"))
    monkeypatch.setenv("APPDATA", str(user / "Roaming"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        yield sys.modules["winreg"]


@pytest.fixture
def macos(user, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)  # Linux refuses it, as a share does.
        yield


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def port(home):
    """One that only this test's app uses."""
    Pairings().move(free_port())
    return Pairings().port
