import pytest

from privacy_guard.app import App
from tests.samples import QUICK


@pytest.fixture
def start_app(qtbot, config, port):
    started = []

    def starter(models_dir=config.models_dir, timing=QUICK):
        started.append(App(models_dir, timing))
        started[-1].start()
        return started[-1]

    yield starter
    for app in started:
        app.stop()


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture
def wait(qtbot):
    return lambda condition, timeout=120_000: qtbot.waitUntil(
        lambda: bool(condition()), timeout=timeout
    )


@pytest.fixture
def dialog_of(wait):
    def shown(app):
        wait(lambda: app.presenter.dialogs)
        [dialog] = app.presenter.dialogs
        assert dialog.isVisible()
        return dialog

    return shown
