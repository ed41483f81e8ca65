import json
import plistlib
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.desktop import autostart, launching
from privacy_guard.desktop.places import suggested_folders

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux conventions")


def exec_words(entry):
    """Read an Exec line as the Desktop Entry specification says."""
    line = re.search("Exec=(.*)", entry.decode())[1]
    line = re.sub(r"\\(.)", lambda escape: {"n": "\n", "\\": "\\"}[escape[1]], line)
    quoted = re.findall(r'"((?:[^"\\]|\\.)*)"', line)
    return [re.sub(r"\\(.)", r"\1", word).replace("%%", "%") for word in quoted]


@given(st.lists(st.text("an \"'`$\\%\n&<é", max_size=8), max_size=3))
def test_any_path_survives_the_login_entries(words):
    assert exec_words(autostart.desktop_entry(words)) == words
    assert launching.exec_words(launching.exec_line(words)) == words
    assert plistlib.loads(autostart.launch_agent(words))["ProgramArguments"] == words


def test_start_at_login_writes_a_command_that_runs(user):
    autostart.set_start_at_login(True)
    assert autostart.starts_at_login()
    words = exec_words((user / ".config" / "autostart" / "privacy-guard.desktop").read_bytes())
    assert "Start in the tray" in subprocess.check_output([*words, "--help"], text=True)
    autostart.set_start_at_login(False)
    assert not autostart.starts_at_login()


@pytest.mark.parametrize("line", ["Hidden=true", "X-GNOME-Autostart-enabled=false"])
def test_an_entry_that_the_desktop_has_turned_off_counts_as_off(user, line):
    autostart.set_start_at_login(True)
    with autostart.entry_file().open("a") as entry:
        print(line, file=entry)
    assert not autostart.starts_at_login()
    autostart.set_start_at_login(True)
    assert autostart.starts_at_login()


def test_an_entry_that_task_manager_has_turned_off_counts_as_off(windows, user):
    autostart.set_start_at_login(True, user / "Privacy Guard")
    program = str(user / "Privacy Guard" / "bin" / "privacy-guard-app.exe")
    assert autostart.login_command() == [program, "open", "--background"]
    approved = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
    windows.keys[approved] = {"Privacy Guard": (bytes([3, *bytes(11)]), 3)}
    assert not autostart.starts_at_login()
    autostart.set_start_at_login(True)
    assert autostart.starts_at_login()
    autostart.set_start_at_login(False)
    assert not any(windows.keys.values())


def test_the_launch_agent_is_not_throttled(macos, user):
    autostart.set_start_at_login(True)
    agent = plistlib.loads((user / "Library/LaunchAgents/privacy-guard.plist").read_bytes())
    assert agent["ProcessType"] == "Interactive"
    assert autostart.login_command() == agent["ProgramArguments"]


def test_a_relative_home_still_means_the_same_folder_at_login(user, monkeypatch):
    monkeypatch.chdir(user)
    monkeypatch.setenv("PRIVACY_GUARD_HOME", "mine")
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    autostart.set_start_at_login(True)
    assert f"PRIVACY_GUARD_HOME={user / 'mine'}" in autostart.login_command()
    assert autostart.entry_file().is_relative_to(user / ".config")


def test_sync_and_screenshot_folders_are_found(user):
    for name in ("OneDrive - Work", "data/box", "cloud", "Pictures/Screenshots", ".dropbox"):
        (user / name).mkdir(parents=True)
    (user / ".config" / "Nextcloud").mkdir(parents=True)
    (user / ".config/Nextcloud/nextcloud.cfg").write_text(
        f"0\\Folders\\1\\localPath={user}/cloud/\n"
    )
    (user / ".dropbox/info.json").write_text(json.dumps({"personal": {"path": f"{user}/data/box"}}))
    assert {name: path.name for path, name in suggested_folders().items()} == {
        "OneDrive": "OneDrive - Work",
        "Dropbox": "box",
        "Nextcloud": "cloud",
        "Screenshots": "Screenshots",
    }
