"""A fault in one setting loses no other, and nothing that is stored is lost to a fault."""

import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from privacy_guard.errors import GuardError
from privacy_guard.report import Report, Verdict
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Settings
from privacy_guard.store.settings_file import SettingsFile

TOP = Path(os.path.abspath("/photos"))
SOUND = {
    "folders": [{"path": str(TOP / "a")}, {"path": str(TOP / "b"), "destination": str(TOP / "c")}],
    "sensitivity": "careful",
    "trusted_sites": ["album.example"],
    "remove_location": True,
    "history_days": 400,
}
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["path", "destination", "x"]), inner)
    ),
    max_leaves=6,
)


@pytest.fixture
def stored(home):
    def store(content):
        (home / "settings.json").write_text(
            content if isinstance(content, str) else json.dumps(content)
        )
        return SettingsFile(home)

    return store


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.sampled_from([*Settings.model_fields, "version", "colour"]), ANY_JSON)
def test_any_value_of_one_setting_leaves_the_others_in_force(stored, name, value):
    found, sound = stored(SOUND | {name: value}).current, Settings(**SOUND)
    assert found.model_dump(exclude={name}) == sound.model_dump(exclude={name})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sensitivty": "relaxed"}, "no setting called “sensitivty”"),
        ({"device": "tpu"}, "“device” is not in use"),
        ({"remove_location": "perhaps"}, "“remove_location” is not in use"),
        ({"folders": [{"path": "here"}, *SOUND["folders"]]}, "Entry 1 of the setting “folders”"),
        ({"folders": [{"path": "~no-such-user/x"}, *SOUND["folders"]]}, "not a full path"),
        ({"folders": [*SOUND["folders"], SOUND["folders"][0]]}, "watched already"),
        ({"folders": [f | {"colour": 1} for f in SOUND["folders"]]}, "“colour”"),
        ({"trusted_sites": ["not a site", "album.example"]}, "not the address of a site"),
    ],
)
def test_a_fault_is_named_and_lasts_until_it_is_reset(stored, home, change, cause):
    file = stored(SOUND | change)
    assert (file.current, list(contents(home))) == (Settings(**SOUND), ["settings.json"])
    file.change(welcomed=True)
    assert cause in SettingsFile(home).faults[0].title
    assert json.loads(file.path.read_bytes()).items() >= change.items()

    before = file.path.read_bytes()
    file.reset()
    assert (SettingsFile(home).faults, file.current) == ([], Settings(**SOUND, welcomed=True))
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [before]


def test_names_are_read_as_people_type_them(stored):
    file = stored({"Remove Location": "yes", "historyDays": 7, "FOLDERS": [{"Path": str(TOP)}]})
    assert file.faults == []
    assert file.current == Settings(remove_location=True, history_days=7, folders=[{"path": TOP}])


@pytest.mark.parametrize(
    "text", ['{"muted": [', "[]", "", json.dumps(SOUND | {"version": 2, "new": 1})]
)
def test_a_damaged_or_newer_file_is_never_written_over_by_a_change(stored, home, text):
    file = stored(text)
    with pytest.raises(GuardError, match=r"could not be read|newer version"):
        file.change(welcomed=True)
    assert contents(home) == {"settings.json": text.encode()}
    assert file.current.remove_location
    assert len(file.faults) == 1


def test_a_newer_file_is_used_as_far_as_it_is_understood_and_cannot_be_reset(stored, home):
    file, before = stored(SOUND | {"version": 2, "new": 1}), contents(home)
    file.reset()
    assert (file.current, file.can_be_reset, contents(home)) == (Settings(**SOUND), False, before)


def test_a_read_error_that_passes_loses_nothing(stored, home, monkeypatch):
    def fail(path):
        raise OSError(5, "Input/output error")

    stored(SOUND)
    Profile(home, pytest.fail).history.add(Report("a", Verdict.PUBLIC), "", Outcome.SHARED)
    later = time.time() + 390 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", fail)
        profile = Profile(home, pytest.fail)
        assert "Input/output error" in profile.faults[0].title
        assert len(profile.history.recent(9)) == 1
        with pytest.raises(GuardError):
            profile.change(welcomed=True)
        profile.settings_file.reset()
    profile.reload()
    assert (profile.settings, profile.faults) == (Settings(**SOUND), [])


def test_a_change_keeps_what_was_typed_into_the_file_meanwhile(stored):
    file = stored({})
    stored(SOUND)
    file.change(welcomed=True)
    assert file.current == Settings(**SOUND, welcomed=True)
