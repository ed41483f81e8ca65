import pillow_heif
import pytest

from privacy_guard.desktop.extension import put_in_folder
from tests import pictures
from tests.browser.browsers import Browser, missing_tools
from tests.browser.guard import RunningApp
from tests.browser.screen import Screen
from tests.browser.website import Website
from tests.needs import lacking


@pytest.fixture(scope="package", autouse=True)
def tools():
    if missing := missing_tools():
        reason = f"{', '.join(missing)} not found: run .ci/browsers"
        lacking(reason)


@pytest.fixture(scope="package")
def screen(tools, tmp_path_factory):
    with Screen(tmp_path_factory.mktemp("desktop")) as running:
        yield running


@pytest.fixture(scope="package")
def website(tools, tmp_path_factory):
    with Website(tmp_path_factory.mktemp("libraries")) as running:
        yield running


@pytest.fixture(scope="package")
def lasting_guard(tools, qapp, request, tmp_path_factory):
    # Asked for only now, so that a skipped run downloads no model.
    running = RunningApp(request.getfixturevalue("config"), tmp_path_factory.mktemp("app"))
    yield running
    running.stop()


@pytest.fixture
def guard(lasting_guard, monkeypatch):
    # The pause before Share works has its own test, and would add a minute to these.
    monkeypatch.setattr("privacy_guard.gui.warning.share_dialog.GUARD_MS", 0)
    lasting_guard.reset()
    return lasting_guard


@pytest.fixture(scope="package")
def open_browsers(screen):
    started = {}
    yield started
    for browser in started.values():
        browser.driver.quit()


@pytest.fixture
def browsers(request, open_browsers, guard, screen, website, tmp_path_factory):
    """Gives a paired browser by name. It lasts from test to test, until one of them fails."""

    def get(name):
        if name not in open_browsers:
            extension = put_in_folder(tmp_path_factory.mktemp("extension"))
            browser = Browser(name, screen, website, extension, tmp_path_factory.mktemp(name))
            open_browsers[name] = browser
            browser.pair(guard.server.pairing_code())
        return open_browsers[name]

    website.forget()
    failures = request.session.testsfailed
    yield get
    for name, browser in list(open_browsers.items()):
        if request.session.testsfailed > failures:
            open_browsers.pop(name).driver.quit()
        else:
            browser.close_other_tabs()
            browser.driver.get("about:blank")


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, browsers):
    return browsers(request.param)


def _saver(picture, folder):
    pillow_heif.register_heif_opener()

    def save(name):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # A mark from the name, so that no two files have the same bytes.
        marked = picture.copy()
        for x, byte in enumerate(name.encode()):
            marked.putpixel((x, 0), (byte, byte, byte))
        return pictures.save(marked, path)

    return save


@pytest.fixture
def private(tmp_path):
    return _saver(pictures.passport(), tmp_path)


@pytest.fixture
def harmless(tmp_path):
    return _saver(pictures.flower(), tmp_path)
