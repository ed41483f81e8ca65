import pytest

from tests.gui.conftest import app, dialog_of, start_app  # noqa: F401


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)
