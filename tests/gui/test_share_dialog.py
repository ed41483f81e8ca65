import pytest
from PySide6.QtCore import Qt

from privacy_guard.browser.uploads import Upload
from privacy_guard.media.source import Source
from tests import pictures

PRIVATE = Source("passport.jpg", pictures.encode(pictures.passport(), "JPEG"))
HARMLESS = Source("flower.jpg", pictures.encode(pictures.flower(), "JPEG"))
BROKEN = Source("broken.jpg", HARMLESS.content[:900])
SITE = "https://<b>shop.example"


def review(app, *photos):
    return app.reviewer.review(Upload(SITE, photos), lambda: None)


def shared(answer):
    return [decision.share for decision in answer.result(120)]


def test_harmless_photos_pass_without_a_dialog(app):
    assert shared(review(app, HARMLESS, HARMLESS)) == [True, True]
    assert shared(review(app)) == []
    assert not app.presenter.dialogs


@pytest.mark.parametrize("key", [Qt.Key_Escape, Qt.Key_Return, Qt.Key_Space])
def test_the_default_shares_nothing(app, qtbot, dialog_of, key):
    answer = review(app, HARMLESS, PRIVATE)
    dialog = dialog_of(app)
    qtbot.waitUntil(dialog.share.isEnabled)
    qtbot.keyClick(dialog.focusWidget(), key)
    assert shared(answer) == [False, False]


def test_early_keys_and_clicks_do_nothing(app, qtbot, dialog_of, monkeypatch):
    monkeypatch.setattr("privacy_guard.gui.warning.share_dialog.GUARD_MS", 600_000)
    answer = review(app, PRIVATE)
    dialog = dialog_of(app)
    for key in (Qt.Key_Tab, Qt.Key_Left, Qt.Key_Space, Qt.Key_Return):
        qtbot.keyClick(dialog.focusWidget(), key)
    qtbot.mouseClick(dialog.share, Qt.LeftButton)
    assert dialog.isVisible()
    assert not answer.done()


def test_share_anyway(app, qtbot, dialog_of):
    answer = review(app, PRIVATE)
    dialog = dialog_of(app)
    assert SITE in dialog.lead.text()
    assert dialog.share.text().endswith("anyway")
    qtbot.waitUntil(dialog.share.isEnabled)
    qtbot.mouseClick(dialog.share, Qt.LeftButton)
    assert shared(answer) == [True]


def test_a_batch_has_a_choice_for_each_photo(app, qtbot, dialog_of):
    answer = review(app, HARMLESS, PRIVATE, BROKEN)
    dialog = dialog_of(app)
    assert dialog.share.text() == "Share 1 of 3"
    qtbot.waitUntil(dialog.share.isEnabled)
    qtbot.keyClick(dialog.list, Qt.Key_Space)  # The first that warns is the current one.
    assert dialog.share.text() == "Share 2 of 3 anyway"
    qtbot.mouseClick(dialog.share, Qt.LeftButton)
    assert shared(answer) == [True, True, False]


def test_the_dialog_goes_when_the_upload_does(app, qtbot, dialog_of):
    answer = review(app, PRIVATE)
    dialog_of(app)
    answer.cancel()
    qtbot.waitUntil(lambda: not app.presenter.dialogs)


def test_quitting_shares_nothing(app, dialog_of):
    answer = review(app, PRIVATE)
    dialog_of(app)
    app.stop()
    assert shared(answer) == [False]
