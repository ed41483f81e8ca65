"""From a finding in a dialog to the bytes that leave."""

import gc
import io
import itertools
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from privacy_guard.browser.reviewer import UploadReviewer
from privacy_guard.browser.uploads import Upload
from privacy_guard.gui.editor.editor_dialog import Editor
from privacy_guard.gui.warning.presenter import Presenter
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.result_list import Results
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.source import Source
from privacy_guard.report import Box
from privacy_guard.sharing.outgoing import Decision
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from privacy_guard.store.settings_file import SettingsFile
from tests import pictures
from tests.findings import drawn
from tests.samples import (
    HARMLESS,
    LOCATED,
    PRIVATE,
    PRIVATE_LOCATED,
    failing_copy,
    has_gps,
    located,
    names,
)

STAYS_PRIVATE = located(drawn.receipt())


@pytest.fixture
def profile(home):
    return Profile(home, pytest.fail)


@pytest.fixture
def guard(guard_of, profile):
    return guard_of(profile)


@pytest.fixture
def presenter(qapp, guard, profile, monkeypatch):
    monkeypatch.setattr("privacy_guard.gui.warning.share_dialog.GUARD_MS", 0)
    main = MainThread()
    made = Presenter(guard, main, Preferences(profile))
    yield made
    made.close_all()
    main.close()


@pytest.fixture
def ask(guard, presenter, wait):
    def start(*contents):
        upload = Upload("https://shop.example", tuple(Source("Anna.jpg", c) for c in contents))
        answer = UploadReviewer(guard, presenter.ask).review(upload, lambda: None)
        wait(lambda: presenter.dialogs)
        return answer, presenter.dialogs[0]

    return start


@pytest.fixture
def warn(qtbot, guard, presenter, folder):
    qtbot.addWidget(parent := QWidget())

    def start(*file_names):
        files = []
        for name in file_names:
            (folder / name).write_bytes(LOCATED)
            files.append(ListedFile.of(guard.submit_check(Source.file(folder / name)).result(120)))
        presenter.warn(files, parent)
        return presenter.dialogs[0]

    yield start
    presenter.close_all()


def choose(dialog, path):
    chooser = next(each for each in dialog.findChildren(QFileDialog) if each.isVisible())
    chooser.setDirectory(str(path.parent))
    chooser.focusWidget().setText(path.name)
    chooser.accept()


def test_one_click_shares_a_checked_copy(ask, wait):
    answer, dialog = ask(LOCATED)
    assert dialog.explanation.findings.warnings == ["Location: near Arezzo, Italy"]
    assert not dialog.share_copy.isEnabled()
    assert not dialog.feedback.isVisible()
    wait(dialog.share_copy.isEnabled)
    assert "Removed: location" in dialog.panel.removed.text()
    assert dialog.share_copy.text() == "Share safe copy"
    dialog.share_copy.click()
    [decision] = answer.result(120)
    assert (decision.copy.name, has_gps(decision.copy.data)) == ("photo.jpg", False)


def test_a_private_photo_stays_private_without_its_location(ask, wait, home):
    answer, dialog = ask(STAYS_PRIVATE)
    wait(dialog.share_copy.isEnabled)
    assert "It still shows money matters" in dialog.panel.remains.text()
    assert dialog.share_copy.text() == "Share the copy anyway"
    dialog.explanation.findings.always.click()
    assert SettingsFile(home).current.remove_location
    dialog.reject()
    assert answer.result(120) == [Decision(share=False)]


def test_a_private_photo_gets_its_covered_copy_unasked(ask, wait):
    answer, dialog = ask(PRIVATE)
    wait(dialog.share_copy.isEnabled)
    assert dialog.panel.remains.text().startswith("Faces and the document’s details are covered.")
    assert dialog.share_copy.text() == "Share safe copy"
    dialog.share_copy.click()
    [decision] = answer.result(120)
    assert {"face", "identity_document"} <= set(decision.copy.report.covered)


def test_an_edit_withdraws_the_copy_until_the_new_one_is_checked(ask, wait):
    answer, dialog = ask(LOCATED)
    wait(dialog.share_copy.isEnabled)
    cover_a_corner(dialog, wait)
    assert not dialog.share_copy.isEnabled()
    assert not dialog.panel.save.isEnabled()
    wait(dialog.share_copy.isEnabled)
    dialog.panel.neutral.click()
    dialog.share_copy.click()
    copy = answer.result(120)[0].copy
    picture = Image.open(io.BytesIO(copy.data)).convert("L")
    assert picture.crop((0, 0, picture.width // 2, picture.height // 2)).getextrema()[1] < 8
    assert picture.getextrema()[1] > 100
    assert copy.name == "Anna.jpg"


def test_a_failed_copy_says_why_and_is_not_offered(ask, wait, checker, monkeypatch):
    monkeypatch.setattr(checker, "copy", failing_copy)
    _, dialog = ask(LOCATED)
    wait(lambda: "took over" in dialog.panel.removed.text())
    assert not dialog.share_copy.isVisible()
    assert dialog.share.text() == "Share the original anyway"


def test_a_location_that_stays_is_said_beside_the_buttons_and_never_promised_away(
    ask, profile, wait
):
    profile.change(remove_location=True)
    _, dialog = ask(LOCATED[:9000])
    wait(dialog.caveats.isVisible)
    assert "could not be removed" in dialog.caveats.text()
    assert not dialog.explanation.findings.always.isVisible()


def test_a_batch_ticks_only_the_copies_that_came_out_fine(ask, wait):
    answer, dialog = ask(LOCATED, HARMLESS, STAYS_PRIVATE)
    wait(dialog.share_copy.isEnabled)
    dialog.share_copy.click()
    assert not dialog.share.isEnabled()
    wait(dialog.share.isEnabled)
    assert dialog.share.text() == "Share 2 of 3"
    dialog.use_copy.click()  # Back to the original, which nobody has ticked.
    assert dialog.share.text() == "Share 1 of 3"
    dialog.use_copy.click()
    dialog.share.click()
    copied, untouched, withheld = answer.result(120)
    assert (copied.copy.name, has_gps(copied.copy.data)) == ("photo-1.jpg", False)
    assert (untouched, withheld) == (Decision(share=True), Decision(share=False))


def cover_a_corner(dialog, wait):
    dialog.panel.edit.click()
    editor = dialog.findChild(Editor)
    wait(lambda: editor.searched)
    editor.areas.add(Box(0, 0, 0.5, 0.5))
    editor.make.click()


def test_a_failed_copy_of_a_harmless_photo_does_not_send_the_original(
    ask, wait, checker, monkeypatch
):
    monkeypatch.setattr(checker, "copy", failing_copy)
    answer, dialog = ask(HARMLESS, HARMLESS, PRIVATE)
    dialog.list.setCurrentIndex(dialog.results.index(0))
    cover_a_corner(dialog, wait)
    wait(dialog.share.isEnabled)
    assert dialog.share.text() == "Share 1 of 3"
    assert "No safe copy can be made" in dialog.panel.removed.text()
    dialog.share.click()
    assert [decision.share for decision in answer.result(120)] == [False, True, False]


def test_covers_are_not_put_on_a_file_that_has_changed(warn, wait, folder):
    dialog = warn("a.jpg")
    wait(dialog.panel.save.isEnabled)
    dialog.panel.edit.click()
    editor = dialog.findChild(Editor)
    wait(lambda: editor.searched)
    (folder / "a.jpg").write_bytes(PRIVATE_LOCATED)
    editor.make.click()
    wait(lambda: "has changed since it was checked" in dialog.panel.removed.text())
    assert dialog.panel.copy is None


def test_the_editor_and_redact_make_the_same_copy_of_several_pages(ask, wait, guard):
    pages = [drawn.screen(*lines, size=(480, 200)) for lines in (["", drawn.CARD], [drawn.CARD])]
    tiff = pictures.encode(pages[0], "TIFF", save_all=True, append_images=pages[1:])
    _, dialog = ask(tiff)
    dialog.panel.edit.click()
    editor = dialog.findChild(Editor)
    wait(lambda: editor.searched)
    assert editor.count.text() == "1 area covered here, and 1 on other pages or frames"
    editor.make.click()
    wait(lambda: dialog.panel.copy)
    assert dialog.panel.copy.data == guard.safe_copy(tiff, redact=True).data


def test_a_closed_dialog_keeps_no_photo_in_memory(ask, wait, qtbot):
    dialog = ask(LOCATED, LOCATED)[1]
    wait(lambda: dialog.panel.copy)
    dialog.panel.edit.click()
    kept = [weakref.ref(dialog.results.files[0]), weakref.ref(dialog.panel.copy)]
    dialog.reject()
    dialog = None
    qtbot.waitUntil(lambda: gc.collect() >= 0 and not any(ref() for ref in kept), timeout=30_000)


def test_saving_over_the_original_keeps_it(warn, wait, folder):
    dialog = warn("a.jpg")
    wait(dialog.panel.save.isEnabled)
    dialog.panel.save.click()
    choose(dialog, folder / "a.jpg")
    wait(lambda: dialog.panel.status.text() == "Saved as a (2).jpg")
    assert (folder / "a.jpg").read_bytes() == LOCATED
    assert (folder / "a (2).jpg").read_bytes() == dialog.panel.copy.data

    dialog.panel.to_clipboard.click()
    wait(lambda: dialog.panel.status.text() == "On the clipboard")
    pasted = QGuiApplication.clipboard().mimeData()
    for media_type in ("image/png", "image/jpeg"):
        assert not has_gps(pasted.data(media_type).data())
    assert not pasted.hasUrls()
    QGuiApplication.clipboard().clear()


def test_saving_a_batch(warn, wait, destination):
    dialog = warn("a.jpg", "b.jpg")
    dialog.save_all.click()
    choose(dialog, destination)
    wait(lambda: dialog.panel.status.text() == "2 safe copies saved.")
    assert names(destination) == ["photo-1.jpg", "photo-2.jpg"]


@given(st.lists(st.booleans()))
def test_any_rows_can_leave_a_list_together(goes):
    files = [ListedFile(Source(str(number), b"")) for number in range(len(goes))]
    results = Results(files)
    results.remove(set(itertools.compress(files, goes)))
    assert results.files == [entry for entry, gone in zip(files, goes, strict=True) if not gone]


def test_an_outbox_sends_the_copies_that_came_out_fine(app, wait, folder, destination):
    for name, data in {"a.jpg": LOCATED, "b.jpg": LOCATED, "c.jpg": STAYS_PRIVATE}.items():
        (folder / name).write_bytes(data)
    app.preferences.set_folders([Folder(path=folder, destination=destination)])
    review = app.review
    wait(lambda: len(review.results.files) == 3)
    review.show()
    review.list.selectAll()
    wait(review.send_copy.isEnabled)
    review.send_copy.click()
    wait(lambda: len(review.results.files) == 1 and not review.panel.bulk.is_running)
    assert (names(folder), names(destination)) == (["c.jpg"], ["a.jpg", "b.jpg"])

    wait(review.send_copy.isEnabled)
    assert review.send_copy.text() == "Send the copy anyway"
    review.send_copy.click()
    wait(lambda: not review.results.files)
    assert [has_gps(path.read_bytes()) for path in destination.iterdir()] == [False] * 3
    kept = {held.path.read_bytes() for held in app.keeper.holding.contents()}
    assert kept == {LOCATED, STAYS_PRIVATE}
