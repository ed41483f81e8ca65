import os
import sys
from pathlib import Path

import huggingface_hub.constants as hub_settings
import pytest
from hypothesis import settings

from privacy_guard import Guard, paths
from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import Config
from privacy_guard.device import Device
from privacy_guard.networks.catalog import all_backbones
from privacy_guard.networks.setup import set_up
from tests import pictures
from tests.desktops import macos, port, user, windows  # noqa: F401
from tests.hub import serve
from tests.needs import lacking

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Tests get a home of their own, but share the models that were downloaded for the app.
os.environ["PRIVACY_GUARD_MODELS"] = str(paths.models_dir())
# Python refuses a socket time-out of many days, which some environments set to mean none.
hub_settings.HF_HUB_ETAG_TIMEOUT = min(hub_settings.HF_HUB_ETAG_TIMEOUT, 3600)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that run side by side are shared out by file, and those of a browser by browser."""
    for item in items:
        group = item.path.relative_to(Path(__file__).parent).with_suffix("").parts
        if group[0] == "browser":
            group = ["firefox" if "firefox" in item.name else "chromium"]
        item.add_marker(pytest.mark.xdist_group("-".join(group)))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PRIVACY_GUARD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def usual_priority():
    """Beside other tests, a worker that had lowered its priority would hardly run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("privacy_guard.checking.checker._LONG_SCAN", sys.maxsize)
        yield


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        lacking("../shared/data is not there")
    return DATA


@pytest.fixture(scope="session")
def backbones():
    found = all_backbones(paths.models_dir())
    set_up(found, lambda progress: None)
    return {backbone.name: backbone for backbone in found}


@pytest.fixture(scope="session")
def config(backbones):
    return Config(paths.models_dir(), device=Device.CPU)


@pytest.fixture(scope="session")
def checker(config):
    running = Checker(config, rest_seconds=86400)  # Other tests look for new child processes.
    running.start()
    yield running
    running.stop()


@pytest.fixture
def guard_of(checker):
    """A guard for a profile, on the shared checker, which saves loading the model."""

    def make(profile):
        made = Guard(profile=profile)
        made._checker = checker
        return made

    return make


@pytest.fixture(scope="session")
def feature_cache(backbones):
    """Outside the repository, and kept between runs."""
    return paths.models_dir() / "test-features"


@pytest.fixture
def private_photo(tmp_path):
    return pictures.save(pictures.passport(), tmp_path / "passport.jpg")


@pytest.fixture
def public_photo(tmp_path):
    return pictures.save(pictures.flower(), tmp_path / "flower.jpg")


@pytest.fixture
def hub(monkeypatch):
    with serve() as running:
        monkeypatch.setenv("HF_ENDPOINT", running.url)
        monkeypatch.setenv("HF_TOKEN", "hf_not_to_be_sent")
        yield running


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("watched")


@pytest.fixture
def destination(tmp_path_factory):
    return tmp_path_factory.mktemp("synced")
