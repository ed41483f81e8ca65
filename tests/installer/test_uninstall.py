import io
import shutil

import pytest

from installer import systems
from installer.__main__ import main
from installer.receipt import Receipt, sole_access
from installer.uninstall import HOLDING
from privacy_guard.desktop import autostart
from privacy_guard.desktop.extension import put_in_folder
from privacy_guard.folders.holding import Holding
from privacy_guard.store.profile import Profile


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def data(user):
    """Of an install whose environment no longer runs."""
    program, data = systems.program_folder(), user / "data"
    (data / "models" / "siglip2").mkdir(parents=True)
    put_in_folder(data / "extension")
    profile = Profile(data, print)
    profile.change(welcomed=True)
    profile.history.expire()
    Receipt(current="1", data=str(data), models=str(data / "models")).save(program)
    autostart.set_start_at_login(True, program)
    return data


@pytest.mark.parametrize(("typed", "kept"), [("\n", True), ("", True), ("what\n YES\n", False)])
def test_settings_and_history_go_only_on_a_yes(data, monkeypatch, typed, kept):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    assert main(["uninstall"]) == 0
    assert (data / "settings.json").exists() == (data / "history.sqlite").exists() == kept
    assert data.exists() == kept
    assert not any(path.exists() for path in (data / "models", systems.program_folder()))
    assert not autostart.starts_at_login()


def test_held_photos_stay_and_can_still_be_put_back(data, public_photo):
    holding = Holding(data)
    holding.take(public_photo)
    assert main(["uninstall", "--delete-data"]) == 0
    assert [path.name for path in data.iterdir()] == [HOLDING]
    assert holding.put_back(holding.contents()[0], print) == public_photo


def test_a_folder_that_the_person_chose_keeps_what_may_be_theirs(data):
    receipt = Receipt.load(systems.program_folder())
    receipt.variables = {"PRIVACY_GUARD_HOME": str(data)}
    receipt.save(systems.program_folder())
    (data / "thesis.odt").touch()
    assert main(["uninstall", "--delete-data"]) == 0
    assert {path.name for path in data.iterdir()} == {"thesis.odt", "models", "extension"}


def test_a_linked_folder_loses_only_the_link(data, tmp_path):
    (tmp_path / "weights").touch()
    shutil.rmtree(data / "models")
    (data / "models").symlink_to(tmp_path)
    assert main(["uninstall", "--delete-data"]) == 0
    assert (tmp_path / "weights").exists()


def test_two_runs_at_once_are_refused(data, capsys):
    with sole_access(systems.program_folder()):
        assert main(["uninstall", "--delete-data"]) == 2
    assert "already" in capsys.readouterr().err
    assert (data / "settings.json").exists()


def test_a_mistyped_source_is_never_looked_up_by_name(user, capsys):
    assert main(["install", "--from", "privacy-gaurd"]) == 2
    assert "nothing at privacy-gaurd" in capsys.readouterr().err
    assert main(["uninstall"]) == 2
    assert not any(user.iterdir())
