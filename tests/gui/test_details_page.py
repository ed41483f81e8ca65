import pytest
from PySide6.QtCore import Qt

from privacy_guard.gui.settings.settings_window import SettingsWindow
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.store.profile import Profile


def test_details_are_added_refused_and_removed(qtbot, home):
    window = SettingsWindow(Preferences(Profile(home, pytest.fail)))
    qtbot.addWidget(window)
    window.tabs.setCurrentWidget(page := window.details)
    window.show()
    assert not page.add.isEnabled()
    for text in ("Anna Keller", "Mill Lane", "anna keller", "A"):
        qtbot.keyClicks(page.entry, text)
        qtbot.keyClick(page.entry, Qt.Key.Key_Return)
    assert page.things == ["Anna Keller", "Mill Lane"]
    assert window.isVisible() and page.entry.text() == "A"
    assert page.problem.text() == "A detail needs at least two letters or digits."

    page.table.topLevelItem(0).setSelected(True)
    qtbot.mouseClick(page.remove, Qt.MouseButton.LeftButton)
    assert Profile(home, pytest.fail).settings.my_details == ("Mill Lane",)
