"""The user's details warn and are covered as soon as they are set, and only Settings holds them."""

import json
import logging

import pytest

from privacy_guard import Guard, GuardError, Settings
from privacy_guard.checking.jobs import CheckJob, CopyJob, Depth
from privacy_guard.media.source import Source
from privacy_guard.sharing.covers import Scope
from privacy_guard.sharing.outgoing import Outgoing
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile
from tests import command, pictures
from tests.findings import drawn

DETAIL = "Zoë Ovarnham"
CAPTIONED = pictures.encode(pictures.flower(), "JPEG", comment="by ZOE OVARNHAM")


@pytest.fixture
def profile(home):
    return Profile(home, pytest.fail)


@pytest.fixture
def guard(guard_of, profile):
    return guard_of(profile)


def test_a_detail_on_a_photo_warns_and_is_covered_even_if_it_was_set_after_the_check(guard):
    sign = drawn.screen("ZOE OVARNHAM", size=(420, 100), letters=48)
    photo = drawn.on_a_photo(sign, 0.06, size=(2400, 1600), photo=pictures.flower)
    source = Source("a.jpg", pictures.encode(photo, "JPEG"))
    before = guard.submit_check(source).result()
    assert not before.report.warn

    guard.profile.change(my_details=[DETAIL])
    assert guard.submit_check(source).result().report.warning_kinds == ["watch_word"]
    copy = guard.submit_copy(before, Scope.WARNINGS).result()
    assert copy.covered and not copy.report.warn


def test_a_file_that_waited_to_leave_is_read_again(guard):
    checked = guard.submit_check(Source("a.jpg", CAPTIONED)).result()
    assert not guard.submit_release(Outgoing(checked)).result().waits
    guard.profile.change(my_details=[DETAIL])
    assert guard.submit_release(Outgoing(checked)).result().waits
    assert not guard.safe_copy(CAPTIONED).report.warn


def test_a_check_that_is_already_queued_takes_the_new_details(profile, backbones):
    guard = Guard(profile=profile)
    queued = guard.submit_check(Source("a.jpg", CAPTIONED), depth=Depth.QUICK)
    profile.change(my_details=[DETAIL])
    with guard:
        assert queued.result().report.warning_kinds == ["watch_word"]


def test_only_the_settings_file_holds_them(guard, profile, home, caplog):
    caplog.set_level(logging.DEBUG)
    profile.change(my_details=[DETAIL])
    checked = guard.submit_check(Source("a.jpg", CAPTIONED)).result()
    profile.history.add(checked.report, "", Outcome.WARNED)
    assert profile.history.recent(1)[0].findings == ("watch_word",)

    jobs = [job(checked.source, watched=(DETAIL,)) for job in (CheckJob, CopyJob)]
    shown = [caplog.text, checked.report, checked.report.as_json(), profile.settings]
    assert "ovarnham" not in repr([*shown, *jobs]).lower()
    holders = [file.name for file in home.iterdir() if b"ovarnham" in file.read_bytes().lower()]
    assert holders == ["settings.json"]


def test_the_commands_use_them_and_print_none_not_even_a_faulty_one(home, tmp_path, backbones):
    faulty = [DETAIL, "Ovarnham " * 20, {"name": "Ovarnham"}]
    (home / "settings.json").write_text(json.dumps({"my_details": faulty}))
    (photo := tmp_path / "a.jpg").write_bytes(CAPTIONED)
    check, doctor = command.run("check", "--quick", photo), command.run("doctor")
    assert check.returncode == 1
    assert "Detail of yours: in the file’s caption" in check.stdout
    assert "Entry 2 of the setting “my_details”" in doctor.stdout
    assert "ovarnham" not in (check.stdout + check.stderr + doctor.stdout + doctor.stderr).lower()


def test_they_are_tidied_and_kept_once_and_a_single_letter_is_refused():
    assert Settings(my_details=[" Mill\n Lane ", "MILL LANE"]).my_details == ("Mill Lane",)
    with pytest.raises(GuardError, match="at least two"):
        Settings().changed(my_details=["A."])
