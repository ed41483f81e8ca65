import os
from datetime import date

import pytest

from privacy_guard.errors import GuardError
from privacy_guard.store.pairings import DEFAULT_PORT, Pairing, Pairings

FIREFOX = Pairing(secret=bytes(range(200, 220)), browser="Firefox", since=date(2026, 1, 2))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new" / "browsers.json"


def test_pairings_are_kept_for_their_owner_alone(path):
    Pairings(path).add(FIREFOX)
    assert (Pairings(path).port, Pairings(path).browsers) == (DEFAULT_PORT, (FIREFOX,))
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    assert "secret" not in repr(FIREFOX)


def test_a_removed_secret_leaves_the_file(path):
    Pairings(path).add(FIREFOX)
    Pairings(path).remove(FIREFOX.id)
    assert FIREFOX.secret.hex() not in path.read_text()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff{",
        b"[]",
        b'{"port": 70000}',
        b'{"browsers": [{"secret": "00", "browser": "x", "since": "2026-01-02"}]}',
    ],
)
def test_an_unreadable_file_trusts_nobody_and_is_kept_aside(tmp_path, content):
    path = tmp_path / "browsers.json"
    path.write_bytes(content)
    pairings = Pairings(path)
    assert pairings.browsers == ()
    assert "can't be read" in pairings.problem.title

    pairings.add(FIREFOX)
    assert pairings.problem is None
    assert [kept.read_bytes() for kept in tmp_path.glob("*.damaged-*")] == [content]


def test_one_bad_pairing_loses_no_other(path):
    Pairings(path).add(FIREFOX)
    path.write_text(path.read_text().replace('"browsers": [', '"browsers": [{"secret": 1},'))
    assert (Pairings(path).browsers, Pairings(path).problem.code) == (
        (FIREFOX,),
        "pairings_damaged",
    )


def test_a_newer_file_is_never_replaced(tmp_path):
    (path := tmp_path / "browsers.json").write_text('{"version": 2}')
    with pytest.raises(GuardError, match="newer version"):
        Pairings(path).add(FIREFOX)
    assert [each.read_text() for each in tmp_path.iterdir()] == ['{"version": 2}']


def test_a_read_error_that_passes_loses_no_pairing(path, monkeypatch):
    Pairings(path).add(FIREFOX)
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "read_bytes", lambda _: os.close(-1))
        pairings = Pairings(path)
    assert pairings.problem
    pairings.add(second := FIREFOX.model_copy(update={"secret": bytes(20)}))
    assert Pairings(path).browsers == (FIREFOX, second)
