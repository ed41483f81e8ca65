import sys

import pytest

from privacy_guard.desktop import qt_libraries
from privacy_guard.errors import GuardError
from tests.command import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux libraries")


def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setitem(qt_libraries._ALWAYS, "libabsent.so.9", "libabsent9")
    with pytest.raises(GuardError, match=r"libabsent\.so\.9.*apt-get install libabsent9"):
        qt_libraries.require_desktop()


def test_no_screen_gives_a_message_not_an_abort():
    finished = run(QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    assert finished.returncode == 2
    assert "no screen" in finished.stderr or "system libraries" in finished.stderr
