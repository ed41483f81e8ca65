import json
import plistlib
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.desktop import autostart
from privacy_guard.desktop.places import suggested_folders

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux conventions")


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_PICTURES_DIR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def exec_words(entry):
    """Read an Exec line as the Desktop Entry specification says."""
    line = re.search("Exec=(.*)", entry.decode())[1]
    line = re.sub(r"\\(.)", lambda escape: {"n": "\n", "\\": "\\"}[escape[1]], line)
    quoted = re.findall(r'"((?:[^"\\]|\\.)*)"', line)
    return [re.sub(r"\\(.)", r"\1", word).replace("%%", "%") for word in quoted]


@given(st.lists(st.text("an \"'`$\\%\n&<é", max_size=8), max_size=3))
def test_any_path_survives_the_login_entries(words):
    assert exec_words(autostart.desktop_entry(words)) == words
    assert plistlib.loads(autostart.launch_agent(words))["ProgramArguments"] == words


def test_start_at_login_writes_a_command_that_runs(user):
    autostart.set_start_at_login(True)
    assert autostart.starts_at_login()
    words = exec_words((user / ".config" / "autostart" / "privacy-guard.desktop").read_bytes())
    assert "Start in the tray" in subprocess.check_output([*words, "--help"], text=True)
    autostart.set_start_at_login(False)
    assert not autostart.starts_at_login()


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
