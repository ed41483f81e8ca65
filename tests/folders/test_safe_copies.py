"""Always remove location, for folders."""

import pytest

from privacy_guard.browser.upload import Replacement
from privacy_guard.store.settings import Folder, SettingsFile
from tests.samples import HARMLESS, LOCATED, PRIVATE_LOCATED, failing_clean, has_gps, names, until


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
    [held] = watching.guard.holding.contents()
    assert held.path.read_bytes() == LOCATED

    watching.guard.put_back(held)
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
    watching.guard.keep(watching.case("a.jpg"))
    until(lambda: watching.ended)
    assert not has_gps((destination / "a.jpg").read_bytes())
    assert watching.case("a.jpg").original_at.read_bytes() == PRIVATE_LOCATED


def test_with_no_copy_nothing_goes_until_the_person_knows(
    watch, outbox, folder, destination, checker, monkeypatch
):
    monkeypatch.setattr(checker, "clean", failing_clean)
    (folder / "a.jpg").write_bytes(LOCATED)
    (folder / "b.jpg").write_bytes(PRIVATE_LOCATED)
    watching = watch(outbox)
    assert watching.case("a.jpg").waits
    assert watching.case("a.jpg").keeps_location
    watching.guard.keep(watching.case("b.jpg"))
    until(lambda: watching.problems)
    assert not names(destination)
    watching.guard.keep(watching.case("b.jpg"))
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
    watching.guard.send_copy(case, Replacement("a.jpg", "image/jpeg", HARMLESS))
    until(lambda: watching.problems)
    assert (names(folder), names(destination)) == (["a.jpg"], [])
