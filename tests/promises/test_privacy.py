"""Nothing leaves the machine, and the app's own files hold nothing of a photo."""

import json
import stat
import struct
from dataclasses import dataclass
from pathlib import Path

import pytest

from privacy_guard import paths
from tests.promises.sandbox import run_python

LATITUDE, LONGITUDE = 43 + 28 / 60 + 2 / 3600, 11 + 53 / 60 + 6 / 3600
TEXTS = ["4539 1488", "45391488", "•••• 6467", "marta", "Juniper", "tulipbulb", "Arezzo", "Italy"]
TEXTS += ["43.467", "11.885"]
PICTURES = [b"JFIF\0", b"Exif\0", b"\x89PNG\r\n", b"/9j/4", b"iVBORw0K"]
TRACES = PICTURES + [text.encode(coding) for text in TEXTS for coding in ("utf-8", "utf-16-le")]
TRACES += [struct.pack(order, value) for order in ("<d", ">d") for value in (LATITUDE, LONGITUDE)]


@dataclass
class Day:
    network: dict
    user: Path
    new_in_models: set

    @property
    def own(self):
        """All that appeared in the user's home and temporary folders."""
        return sorted(self.user.rglob("*/*"))


@pytest.fixture(scope="module", params=[1, pytest.param(12, marks=pytest.mark.full)])
def day(request, backbones, tmp_path_factory):
    def models():
        return {path for each in backbones.values() for path in each.folder.iterdir()}

    user, before = tmp_path_factory.mktemp("user"), models()
    for name in ("home", "tmp"):
        (user / name).mkdir()
    unset = dict.fromkeys(["PRIVACY_GUARD_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], "")
    printed = run_python(
        *("-m", "tests.promises.day", tmp_path_factory.mktemp("day"), request.param),
        HOME=user / "home",
        TMPDIR=user / "tmp",
        XDG_CACHE_HOME=user / "home" / ".cache",
        PRIVACY_GUARD_MODELS=paths.models_dir(),
        **unset,
    )
    return Day(json.loads(printed.splitlines()[-1]), user, models() - before)


def test_no_feature_tries_to_reach_anything_but_loopback(day):
    assert day.network["attempts"] == 0
    assert day.network["with_control"] > 0


def test_no_file_of_the_apps_holds_pixels_text_or_places(day):
    shipped = {path.read_bytes() for path in paths.bundled("extension").glob("src/**/*.*")}
    files = [path for path in day.own if path.is_file() and "Moved out" not in path.parts]
    assert {"history.sqlite", "corrections.sqlite", "seen.sqlite"} <= {path.name for path in files}
    assert not day.new_in_models
    for path in files:
        if (content := path.read_bytes()) not in shipped:
            assert not [trace for trace in TRACES if trace in content], path
            # A small thumbnail would not fit beside the few rows that these hold.
            assert len(content) < 200_000 or "sqlite-wal" in path.name, path


def test_other_users_can_read_none_of_them(day):
    [folder] = day.user.glob("home/.local/share/privacy-guard")
    assert any(folder.glob("Moved out/**/*.jpg"))
    inside = [path for path in folder.rglob("*") if "Moved out" not in path.parent.parts]
    assert not [path for path in (folder, *inside) if stat.S_IMODE(path.stat().st_mode) & 0o077]
    assert not list((day.user / "tmp").rglob("*.*"))
