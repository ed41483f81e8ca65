import json
import os
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from privacy_guard.errors import GuardError
from privacy_guard.report import Report, Verdict
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder, Settings
from privacy_guard.wording import past_summary, summary

REPORT = Report("secret-name.jpg", Verdict.PRIVATE, 0.9, embedding=b"\0\1")


@pytest.fixture
def problems():
    return []


@pytest.fixture
def reopen(home, problems):
    return lambda: Profile(home, problems.append)


def test_settings_outlast_a_restart(reopen, problems, tmp_path):
    odd = tmp_path / (os.fsdecode(b"caf\xe9") if os.name == "posix" else "café")
    profile = reopen()
    profile.change(folders=[Folder(path=odd, destination=tmp_path / "to")], sensitivity="careful")
    assert reopen().settings == profile.settings != Settings()
    assert problems == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_an_editor_saves_them(reopen, home, encoding):
    text = json.dumps({"sensitivity": "Careful", "muted": ["Portrait"], "history_days": "7"})
    (home / "settings.json").write_text(text, encoding)
    assert reopen().settings == Settings(sensitivity="careful", muted=["portrait"], history_days=7)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([("a", None), ("a", None)], "watched already"),
        ([("a/out", "a")], "lie in its destination"),
        ([("a", "a/to")], "lie in an outbox"),
        ([("a", "b"), ("b", "c")], "lie in an outbox"),
    ],
)
def test_folders_that_cannot_work_are_refused(reopen, tmp_path, pairs, cause):
    folders = [Folder(path=tmp_path / p, destination=to and tmp_path / to) for p, to in pairs]
    with pytest.raises(GuardError, match=cause):
        reopen().change(folders=folders)
    assert reopen().settings == Settings()


def test_history_is_private_expires_and_clears_without_trace(reopen, home, monkeypatch):
    history = reopen().history
    history.decide(history.add(REPORT, "https://shop.example", Outcome.WAITING), Outcome.KEPT)
    [record] = reopen().history.recent(9)
    assert (record.name, record.place, record.outcome) == (
        REPORT.path,
        "https://shop.example",
        "kept",
    )
    assert os.name != "posix" or {file.stat().st_mode & 0o77 for file in home.iterdir()} == {0}

    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    history.add(REPORT, "later", Outcome.SHARED)
    assert [record.place for record in history.recent(9)] == ["later"]
    history.clear()
    assert not any(b"secret-name" in file.read_bytes() for file in home.iterdir())


def test_no_history_is_kept_if_none_is_wanted(reopen):
    profile = reopen()
    profile.change(history_days=0)
    profile.history.add(REPORT, "", Outcome.SHARED)
    assert profile.history.recent(9) == []


def test_a_damaged_database_is_kept_aside_and_work_goes_on(reopen, home, problems):
    (home / "history.sqlite").write_bytes(b"damaged" * 99)
    assert reopen().history.add(REPORT, "", Outcome.SHARED)
    assert "starts afresh" in problems[0].title
    assert len(list(home.glob("history.sqlite.damaged*"))) == 1


@pytest.mark.parametrize("name", ["history", "corrections"])
def test_a_newer_database_is_left_as_it_is(reopen, home, problems, name):
    with closing(sqlite3.connect(path := home / f"{name}.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before, profile = path.read_bytes(), reopen()
    profile.history.add(REPORT, "", Outcome.SHARED)
    profile.corrections.add(REPORT, "a.jpg", warn=True)
    assert [problem.code for problem in problems] == ["database_newer"]
    assert (path.read_bytes(), list(home.glob("*.damaged*"))) == (before, [])


def test_the_history_names_the_categories_that_warned(reopen):
    history = reopen().history
    report = replace(REPORT, categories={"children": 0.9, "home": 0.85, "plate": 0.1})
    history.add(report, "", Outcome.WARNED)
    [record] = history.recent(9)
    assert past_summary(record.verdict, record.categories, record.findings) == summary(report)
    assert record.categories == ("children", "home")


def test_the_newest_correction_of_a_photo_counts_and_can_be_undone(reopen):
    corrections = reopen().corrections
    corrections.add(REPORT, "a.jpg", warn=False)
    number = corrections.add(REPORT, "a.jpg", warn=True)
    assert [(c.name, c.warn) for c in reopen().corrections.all] == [("a.jpg", True)]
    corrections.undo(number)
    assert corrections.all == reopen().corrections.all == ()
