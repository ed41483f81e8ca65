"""What commit 1eeb710 stored opens whole. released/make_version_1.py wrote the files."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from privacy_guard import Guard, Settings
from privacy_guard.classifier.storage import load_model
from privacy_guard.folders.holding import Holding
from privacy_guard.report import Report, Verdict
from privacy_guard.store.history import Outcome
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.pairings import Pairings
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from tests import pictures

RELEASED = Path(__file__).parent / "released" / "version-1"
PHOTOS = Path("/tmp/photos")
NOT_UTF8 = os.fsdecode(b"caf\xe9")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the profile holds POSIX paths")


def rows(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def profile(home, monkeypatch):
    shutil.copytree(RELEASED / "profile", home, dirs_exist_ok=True)
    [(written,)] = rows(home / "history.sqlite", "SELECT max(time) FROM checks")
    monkeypatch.setattr(time, "time", lambda: written + 300 * 24 * 3600)
    return Profile(home, pytest.fail)


def test_every_setting_and_after_a_change_too(profile, home):
    expected = {
        "folders": (
            Folder(path=PHOTOS / NOT_UTF8),
            Folder(path=PHOTOS / "outbox", destination=PHOTOS / "synced"),
        ),
        "sensitivity": "careful",
        "muted": ("home", "plate"),
        "trusted_sites": ("album.example", "shop.example:8443"),
        "remove_location": True,
        "model": "paper",
        "device": "cpu",
        "history_days": 365,
        "welcomed": True,
    }
    assert set(json.loads((home / "settings.json").read_bytes())) == {"version", *expected}
    assert (profile.settings, profile.faults) == (Settings(**expected), [])
    profile.change(model="default")
    assert Profile(home, pytest.fail).settings == Settings(**expected | {"model": "default"})


def test_every_history_row_through_the_migration(profile, home):
    stored = rows(RELEASED / "profile" / "history.sqlite", "SELECT * FROM checks ORDER BY id DESC")
    assert len({row[-1] for row in stored}) == 13  # Each outcome that there was.
    new = Report("new", Verdict.PRIVATE, 0.9, categories={"children": 0.9})
    profile.history.add(new, "", Outcome.WARNED)
    latest, *old = Profile(home, pytest.fail).history.recent(99)
    assert latest.categories == ("children",)
    assert [
        (r.time, r.name, r.place, r.verdict, r.score, " ".join(r.findings), r.outcome) for r in old
    ] == [row[1:] for row in stored]
    assert {record.categories for record in old} == {()}


def test_every_correction(profile):
    assert [(c.name, c.warn, c.categories, c.embedding) for c in profile.corrections.all] == [
        ("room 1.jpg", False, {"home": 0.75}, b"\2" * 1536),
        ("room 0.jpg", True, {"home": 0.75}, b"\1" * 1536),
    ]


def test_every_pairing(profile):
    pairings = Pairings()
    assert (pairings.port, pairings.problem) == (27999, None)
    assert [(each.browser, each.secret, each.since) for each in pairings.browsers] == [
        ("Firefox", b"\1" * 20, date(2027, 1, 2)),
        ("Chromium", b"\2" * 20, date(2027, 1, 3)),
    ]


@pytest.mark.parametrize("name", ["seen", "seen-by-watch"])
def test_every_seen_file(profile, home, name):
    ledger = Ledger(home / f"{name}.sqlite", pytest.fail)
    assert ledger.folders == {str(PHOTOS / name)}
    assert ledger.files == {str(PHOTOS / name / f"{NOT_UTF8}.jpg"): (1, 2, 3, 4)}


def test_every_moved_out_file(profile, home):
    [held] = Holding(home).contents()
    assert (held.origin, held.path.read_bytes()) == (
        PHOTOS / "outbox" / "held.jpg",
        b"the original",
    )


@pytest.mark.usefixtures("backbones")
def test_a_trained_classifier_gives_the_reports_that_it_gave():
    tagger = load_model(str(RELEASED / "classifier")).tagger
    weights = dict(zip((word.name for word in tagger.words), tagger.linear.weights, strict=True))
    with Guard(Settings(model=str(RELEASED / "classifier"), device="cpu")) as guard:
        for name, then in json.loads((RELEASED / "reports.json").read_bytes()).items():
            picture = pictures.encode(getattr(pictures, name)(), "PNG")
            now = guard.check(picture, quick=True).as_json()
            # Processors differ a little in int8.
            assert now["score"] == pytest.approx(then.pop("score"), abs=0.05)
            best = next(tag for kind in then.pop("tags").values() for tag in kind)
            assert weights[best["name"]] == pytest.approx(best["weight"])
            assert {field: now[field] for field in then} == then
