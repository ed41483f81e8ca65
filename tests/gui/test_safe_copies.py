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
from privacy_guard.browser.upload import Decision, Photo, Upload
from privacy_guard.checking.jobs import Item
from privacy_guard.gui.editor.editor_dialog import Editor
from privacy_guard.gui.warning.presenter import Presenter
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.results import Results
from privacy_guard.gui.widgets.row import Entry
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.report import Box
from privacy_guard.sharing.policy import judge
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder, SettingsFile
from tests.samples import HARMLESS, LOCATED, PRIVATE_LOCATED, failing_clean, has_gps, names


@pytest.fixture
def profile(home):
    return Profile(home, pytest.fail)


@pytest.fixture
def presenter(qapp, checker, profile, monkeypatch):
    monkeypatch.setattr("privacy_guard.gui.warning.share_dialog.GUARD_MS", 0)
    main = MainThread()
    made = Presenter(checker, main, Preferences(profile))
    yield made
    made.close_all()
    main.close()


@pytest.fixture
def ask(checker, profile, presenter, wait):
    def start(*contents):
        upload = Upload("https://shop.example", tuple(Photo("Anna.jpg", c) for c in contents))
        answer = UploadReviewer(checker, profile, presenter.ask).review(upload, lambda: None)
        wait(lambda: presenter.dialogs)
        return answer, presenter.dialogs[0]

    return start


@pytest.fixture
def warn(qtbot, checker, profile, presenter, folder):
    qtbot.addWidget(parent := QWidget())

    def start(*file_names):
        entries = []
        for name in file_names:
            (folder / name).write_bytes(LOCATED)
            entries.append(entry := Entry(Item.file(folder / name)))
            entry.finish(judge(checker.check(entry.item).result(120).report, profile), None)
        presenter.warn(entries, parent)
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
    assert (decision.replacement.name, has_gps(decision.replacement.data)) == ("photo.jpg", False)


def test_a_private_photo_stays_private_without_its_location(ask, wait, home):
    answer, dialog = ask(PRIVATE_LOCATED)
    wait(dialog.share_copy.isEnabled)
    assert "still looks private" in dialog.panel.remains.text()
    assert dialog.share_copy.text() == "Share the copy anyway"
    dialog.explanation.findings.always.click()
    assert SettingsFile(home).current.remove_location
    dialog.reject()
    assert answer.result(120) == [Decision(share=False)]


def test_an_edit_withdraws_the_copy_until_the_new_one_is_checked(ask, wait):
    answer, dialog = ask(LOCATED)
    wait(dialog.share_copy.isEnabled)
    dialog.panel.edit.click()
    editor = dialog.findChild(Editor)
    wait(lambda: editor.searched)
    editor.areas.add(Box(0, 0, 0.5, 0.5))
    editor.make.click()
    assert not dialog.share_copy.isEnabled()
    assert not dialog.panel.save.isEnabled()
    wait(dialog.share_copy.isEnabled)
    dialog.panel.neutral.click()
    dialog.share_copy.click()
    copy = answer.result(120)[0].replacement
    picture = Image.open(io.BytesIO(copy.data)).convert("L")
    assert picture.crop((0, 0, picture.width // 2, picture.height // 2)).getextrema()[1] < 8
    assert picture.getextrema()[1] > 100
    assert copy.name == "Anna.jpg"


def test_a_failed_copy_says_why_and_is_not_offered(ask, wait, checker, monkeypatch):
    monkeypatch.setattr(checker, "clean", failing_clean)
    _, dialog = ask(LOCATED)
    wait(lambda: "took too long" in dialog.panel.removed.text())
    assert not dialog.share_copy.isVisible()
    assert dialog.share.text() == "Share anyway"


def test_a_batch_ticks_only_the_copies_that_came_out_fine(ask, wait):
    answer, dialog = ask(LOCATED, HARMLESS, PRIVATE_LOCATED)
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
    assert (copied.replacement.name, has_gps(copied.replacement.data)) == ("photo-1.jpg", False)
    assert (untouched, withheld) == (Decision(share=True), Decision(share=False))


def test_a_closed_dialog_keeps_no_photo_in_memory(ask, wait, qtbot):
    dialog = ask(LOCATED, LOCATED)[1]
    wait(lambda: dialog.panel.copy)
    dialog.panel.edit.click()
    kept = [weakref.ref(dialog.results.entries[0]), weakref.ref(dialog.panel.copy)]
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
    entries = [Entry(Item(str(number), b"")) for number in range(len(goes))]
    results = Results(entries)
    results.remove(set(itertools.compress(entries, goes)))
    assert results.entries == [entry for entry, gone in zip(entries, goes, strict=True) if not gone]


def test_an_outbox_sends_the_copies_that_came_out_fine(app, wait, folder, destination):
    for name, data in {"a.jpg": LOCATED, "b.jpg": LOCATED, "c.jpg": PRIVATE_LOCATED}.items():
        (folder / name).write_bytes(data)
    app.preferences.set_folders([Folder(path=folder, destination=destination)])
    review = app.review
    wait(lambda: len(review.results.entries) == 3)
    review.show()
    review.list.selectAll()
    wait(review.send_copy.isEnabled)
    review.send_copy.click()
    wait(lambda: len(review.results.entries) == 1 and not review.panel.bulk.is_running)
    assert (names(folder), names(destination)) == (["c.jpg"], ["a.jpg", "b.jpg"])

    wait(review.send_copy.isEnabled)
    assert review.send_copy.text() == "Send the copy anyway"
    review.send_copy.click()
    wait(lambda: not review.results.entries)
    assert [has_gps(path.read_bytes()) for path in destination.iterdir()] == [False] * 3
    kept = {held.path.read_bytes() for held in app.guard.holding.contents()}
    assert kept == {LOCATED, PRIVATE_LOCATED}
