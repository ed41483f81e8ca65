"""Always remove location, for folders."""

import pytest

from privacy_guard.store.settings import Folder
from privacy_guard.store.settings_file import SettingsFile
from tests.samples import (
    HARMLESS,
    LOCATED,
    PRIVATE_LOCATED,
    copy_of,
    failing_copy,
    has_gps,
    names,
    until,
)


@pytest.fixture
def outbox(folder, destination, home):
    SettingsFile(home).change(remove_location=True)
    return Folder(path=folder, destination=destination)


def test_the_copy_moves_on_and_the_original_is_kept(watch, outbox, folder, destination):
    (folder / "trip").mkdir()
    (folder / "trip" / "a.jpg").write_bytes(LOCATED)
    watching = watch(outbox)
    case = watching.case("a.jpg")
    assert not case.waits
    assert (names(folder), names(destination)) == ([], ["trip/a.jpg"])
    assert not has_gps(case.moved_to.read_bytes())
    [held] = watching.keeper.holding.contents()
    assert held.path.read_bytes() == LOCATED

    watching.keeper.put_back(held)
    until(lambda: len(watching.cases) == 2)
    assert watching.case("a.jpg").waits
    assert (folder / "trip" / "a.jpg").read_bytes() == LOCATED


def test_an_ordinary_folder_still_warns(watch, outbox, folder):
    (folder / "a.jpg").write_bytes(LOCATED)
    assert watch(Folder(path=folder), scan=[folder]).case("a.jpg").waits
    assert (folder / "a.jpg").read_bytes() == LOCATED


def test_send_anyway_leaves_the_location_behind(watch, outbox, folder, destination):
    (folder / "a.jpg").write_bytes(PRIVATE_LOCATED)
    watching = watch(outbox)
    assert watching.case("a.jpg").waits
    assert not names(destination)
    watching.keeper.keep(watching.case("a.jpg"))
    until(lambda: watching.ended)
    assert not has_gps((destination / "a.jpg").read_bytes())
    assert watching.case("a.jpg").original_at.read_bytes() == PRIVATE_LOCATED
    assert watching.profile.history.recent(1)[0].outcome == "sent anyway, location removed"


def test_turning_it_on_while_an_unreadable_file_waits_holds_that_file_once_more(
    watch, outbox, folder, destination, home
):
    SettingsFile(home).change(remove_location=False)
    (folder / "a.jpg").write_bytes(LOCATED[:9000])
    watching = watch(outbox)
    waiting = watching.case("a.jpg")
    watching.profile.change(remove_location=True)
    watching.keeper.keep(waiting)
    until(lambda: watching.problems)
    assert ("a.jpg was not sent" in watching.problems[0].title, names(destination)) == (True, [])
    watching.keeper.keep(waiting)
    until(lambda: watching.ended)
    assert watching.profile.history.recent(1)[0].outcome == "sent anyway"


def test_with_no_copy_nothing_goes_until_the_person_knows(
    watch, outbox, folder, destination, checker, monkeypatch
):
    monkeypatch.setattr(checker, "copy", failing_copy)
    (folder / "a.jpg").write_bytes(LOCATED)
    (folder / "b.jpg").write_bytes(PRIVATE_LOCATED)
    watching = watch(outbox)
    assert watching.case("a.jpg").waits
    assert watching.case("a.jpg").caveat == "location_stays"
    watching.keeper.keep(watching.case("b.jpg"))
    until(lambda: watching.problems)
    assert not names(destination)
    watching.keeper.keep(watching.case("b.jpg"))
    until(lambda: watching.ended)
    assert (destination / "b.jpg").read_bytes() == PRIVATE_LOCATED


def test_a_full_holding_folder_loses_nothing_and_doubles_nothing(
    watch, outbox, folder, destination, home
):
    (home / "Moved out").write_text("in the way")
    (folder / "a.jpg").write_bytes(LOCATED)
    watching = watch(outbox)
    until(lambda: watching.problems)
    assert (folder / "a.jpg").read_bytes() == LOCATED
    (home / "Moved out").unlink()
    assert watching.case("a.jpg").original_at.read_bytes() == LOCATED
    assert names(destination) == ["a.jpg"]


def test_no_copy_stands_in_for_a_file_that_has_changed(watch, outbox, folder, destination):
    (folder / "a.jpg").write_bytes(PRIVATE_LOCATED)
    watching = watch(outbox)
    case = watching.case("a.jpg")
    case.fingerprint = (b"of an earlier version",)
    watching.keeper.send_copy(case, copy_of(HARMLESS))
    until(lambda: watching.problems)
    assert (names(folder), names(destination)) == (["a.jpg"], [])
