"""Nothing leaves the machine, and the app's own files hold nothing of a photo."""

import json
import stat
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageOps

from privacy_guard import paths
from privacy_guard.checking.results import THUMBNAIL_SIDE
from privacy_guard.store.database import Database, Format
from tests import pictures
from tests.promises.sandbox import run_python

LATITUDE, LONGITUDE = 43 + 28 / 60 + 2 / 3600, 11 + 53 / 60 + 6 / 3600
TEXTS = ["4539 1488", "45391488", "•••• 6467", "marta", "Juniper", "tulipbulb", "Arezzo", "Italy"]
TEXTS += ["43.467", "11.885"]
PICTURES = [b"JFIF\0", b"Exif\0", b"\x89PNG\r\n", b"/9j/4", b"iVBORw0K"]
TRACES = PICTURES + [text.encode(coding) for text in TEXTS for coding in ("utf-8", "utf-16-le")]
TRACES += [struct.pack(order, value) for order in ("<d", ">d") for value in (LATITUDE, LONGITUDE)]


def holds_raw_pixels(content):
    """Pixels have no signature. But they take many values, each close to its neighbour's."""
    stretches = np.frombuffer(content[: len(content) // 1024 * 1024], np.uint8).reshape(-1, 1024)
    return any(
        len(np.unique(levels)) >= 40
        and np.count_nonzero(levels) > 800
        and any(np.median(abs(levels[step:] - levels[:-step])) <= 4 for step in (1, 3, 4))
        for levels in stretches.astype(int)
    )


@dataclass
class Day:
    network: dict
    user: Path
    new_in_models: set
    while_running: Path
    """A copy of the app's files from before it closed its write-ahead logs."""

    @property
    def own(self):
        """All that appeared in the user's home and temporary folders."""
        return sorted(self.user.rglob("*/*"))


@pytest.fixture(scope="module", params=[1, pytest.param(25, marks=pytest.mark.full)])
def day(request, backbones, tmp_path_factory):
    def models():
        return {path for each in backbones.values() for path in each.folder.iterdir()}

    user, before = tmp_path_factory.mktemp("user"), models()
    for name in ("home", "tmp"):
        (user / name).mkdir()
    unset = dict.fromkeys(["PRIVACY_GUARD_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], "")
    top = tmp_path_factory.mktemp("day")
    printed = run_python(
        *("-m", "tests.promises.day", top, request.param),
        HOME=user / "home",
        TMPDIR=user / "tmp",
        XDG_CACHE_HOME=user / "home" / ".cache",
        PRIVACY_GUARD_MODELS=paths.models_dir(),
        **unset,
    )
    return Day(json.loads(printed.splitlines()[-1]), user, models() - before, top / "while running")


def test_no_feature_tries_to_reach_anything_but_loopback(day):
    assert day.network["attempts"] == 0
    assert day.network["with_control"] > 0


def test_no_file_of_the_apps_holds_pixels_text_or_places(day):
    shipped = {path.read_bytes() for path in paths.bundled("extension").glob("src/**/*.*")}
    found = [*day.own, *day.while_running.rglob("*")]
    files = [path for path in found if path.is_file() and "Moved out" not in path.parts]
    logs = {f"{name}.sqlite-wal" for name in ("history", "corrections", "seen")}
    assert logs <= {path.name for path in files if path.stat().st_size}
    assert not day.new_in_models
    for path in files:
        if (content := path.read_bytes()) not in shipped:
            assert not [trace for trace in TRACES if trace in content], path
            assert not holds_raw_pixels(content), path
            assert len(content) < 200_000 or "sqlite-wal" in path.name, path


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
@pytest.mark.parametrize("picture", [pictures.flower, pictures.temple, pictures.passport])
def test_a_raw_thumbnail_would_be_caught_even_in_a_write_ahead_log(tmp_path, picture, mode):
    database = Database(tmp_path / "a.sqlite", Format("", ["CREATE TABLE t (x)"]), pytest.fail)
    log = tmp_path / "a.sqlite-wal"
    assert not holds_raw_pixels(log.read_bytes())
    thumbnail = ImageOps.contain(picture(), (THUMBNAIL_SIDE, THUMBNAIL_SIDE)).convert(mode)
    database.run("INSERT INTO t VALUES (?)", thumbnail.tobytes())
    database.run("DELETE FROM t")
    assert holds_raw_pixels(log.read_bytes())
    assert not holds_raw_pixels((tmp_path / "a.sqlite").read_bytes())


def test_other_users_can_read_none_of_them(day):
    [folder] = day.user.glob("home/.local/share/privacy-guard")
    assert any(folder.glob("Moved out/**/*.jpg"))
    inside = [path for path in folder.rglob("*") if "Moved out" not in path.parent.parts]
    assert not [path for path in (folder, *inside) if stat.S_IMODE(path.stat().st_mode) & 0o077]
    assert not list((day.user / "tmp").rglob("*.*"))
