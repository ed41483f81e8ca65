import json
import shutil
import socket
import threading
from dataclasses import replace
from datetime import date

import psutil
import pytest

from privacy_guard.checking.status import State, Status
from privacy_guard.desktop import autostart
from privacy_guard.desktop.extension import put_in_folder
from privacy_guard.device import Device
from privacy_guard.health import stored
from privacy_guard.health.checks import Facts, conclusion, examine
from privacy_guard.health.diagnosis import Level
from privacy_guard.store.pairings import Pairing, Pairings
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder, Settings
from tests.command import json_lines, run


@pytest.fixture
def facts(home, user, port):
    return Facts(home, Settings(), Status(State.READY, Device.CPU), None)


def lines(facts, name, **options):
    topics = examine(facts, **options)
    assert all(line.remedy for t in topics for line in t.lines if line.level is not Level.FINE)
    return next(topic.lines for topic in topics if topic.name == name)


def faults(facts, name, **options):
    found = lines(facts, name, **options)
    return " ".join(line.text for line in found if line.level is Level.FAULT)


def test_a_sound_set_up_has_no_problem_and_is_left_as_it_was(facts, home):
    history = Profile(home, print).history  # Kept, since closing it removes its log.
    assert history.recent(1) == []
    before = sorted(home.rglob("*"))
    assert conclusion(examine(facts)) == "No problems found"
    assert sorted(home.rglob("*")) == before


def test_the_port_counts_as_ours_only_if_the_app_holds_it(facts, port):
    running = replace(facts, app=psutil.Process())
    assert "Not listening" in faults(running, "Socket")
    with socket.create_server(("127.0.0.1", port)):
        assert "is taken" in faults(facts, "Socket")
        assert "Listening on" in lines(running, "Socket")[0].text


def test_browsers_are_named_and_an_old_extension_is_noticed(facts, home):
    assert lines(facts, "Browsers")[0].level is Level.NOTE
    Pairings().add(Pairing(secret=bytes(20), browser="Firefox", since=date.today()))
    extension = put_in_folder(home / "extension")
    assert [line.text for line in lines(facts, "Browsers")] == ["Firefox is paired."]
    assert "not connected" in lines(replace(facts, browsers=[]), "Browsers")[0].text
    (extension / "background" / "main.js").write_text("// older")
    assert "another version" in lines(facts, "Browsers")[-1].text


def test_a_missing_folder_or_destination_is_named(facts, folder, tmp_path):
    watched = [Folder(path=tmp_path / "drive"), Folder(path=folder, destination=tmp_path / "sync")]
    said = faults(replace(facts, settings=Settings(folders=watched)), "Folders")
    assert said == f"{tmp_path}/drive can't be reached. {tmp_path}/sync can't be reached."


def test_a_drive_that_hangs_gives_an_answer_all_the_same(facts, folder, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(stored, "is_remote", lambda path: released.wait())
    watching = replace(facts, settings=Settings(folders=[Folder(path=folder)]))
    assert "No answer" in faults(watching, "Folders", seconds=0.2)
    released.set()


def test_a_login_entry_for_a_program_that_is_gone_is_a_fault(facts, tmp_path):
    autostart.set_start_at_login(True)
    assert lines(facts, "Start at login")[0].text == "On."
    autostart.set_start_at_login(True, tmp_path / "removed")
    assert "which is gone" in faults(facts, "Start at login")


@pytest.mark.parametrize("name", ["corrections.sqlite", "history.sqlite"])
def test_a_damaged_file_is_named_and_stays(facts, home, name):
    (home / name).write_bytes(b"{ nonsense" * 200)
    assert faults(facts, "Stored files") == f"{home / name} is damaged."
    assert (home / name).exists()


def test_each_faulty_setting_is_named(facts, home):
    (home / "settings.json").write_text('{"device": "tpu", "colour": 1}')
    assert all(name in faults(facts, "Stored files") for name in ("“device”", "“colour”"))


def test_files_that_others_can_read_and_a_full_disk_are_faults(facts, home, monkeypatch):
    home.chmod(0o755)
    assert not faults(facts, "Stored files")
    (home / "browsers.json").chmod(0o644)
    assert "Other users" in faults(facts, "Stored files")
    usage = shutil.disk_usage(home)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "only 5 MB" in faults(facts, "Stored files")


def test_doctor_loads_the_real_models(backbones, user, port):
    finished = run("doctor")
    assert finished.returncode == 0
    assert "right about the test picture" in finished.stdout


def test_doctor_names_missing_models_and_does_not_fetch_them(user, port, home, hub, tmp_path):
    (home / "settings.json").write_text(json.dumps({"device": "cpu"}))
    finished = run("doctor", "--json", PRIVACY_GUARD_MODELS=tmp_path)
    [fault] = [line for line in json_lines(finished) if line["level"] == "fault"]
    assert (finished.returncode, fault["topic"], hub.requests) == (1, "Models", [])
    assert "privacy-guard setup" in fault["remedy"]
