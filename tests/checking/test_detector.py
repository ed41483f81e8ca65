"""The detector is loaded only while it is needed."""

import shutil
import time

import psutil
import pytest

from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import Config, CopyJob, Depth
from privacy_guard.checking.serving import IDLE_SECONDS
from privacy_guard.errors import SetupNeededError
from privacy_guard.media.source import Source
from tests.hub import copy_models
from tests.samples import HARMLESS, LOCATED, until


@pytest.fixture
def models(backbones, tmp_path):
    return copy_models(backbones, tmp_path / "models")


@pytest.fixture
def own_checker(models):
    running = Checker(Config(models), rest_seconds=86400)
    yield running
    running.stop()


def test_a_check_and_a_plain_copy_never_load_it(own_checker, models, backbones):
    prepared = models / "owlvit" / backbones["owlvit"].prepared.name
    prepared.unlink()
    prepared.write_bytes(b"damaged")
    own_checker.start()
    assert own_checker.check(Source("a", HARMLESS)).result().report.error is None
    assert own_checker.copy(CopyJob(Source("a", LOCATED))).result().removed
    thorough = own_checker.check(Source("a", HARMLESS), depth=Depth.THOROUGH).result()
    assert "OWL-ViT" in thorough.report.error


def test_it_is_missed_at_the_start_and_not_when_a_copy_is_due(own_checker, models):
    shutil.rmtree(models / "owlvit")
    own_checker.start()
    assert isinstance(own_checker.wait_until_loaded().error, SetupNeededError)


def test_its_memory_goes_when_idle_and_it_comes_back(own_checker, backbones):
    own_checker.start()
    before = own_checker.check(Source("a", HARMLESS), depth=Depth.THOROUGH).result()
    worker = psutil.Process(own_checker._worker._process.pid)
    time.sleep(IDLE_SECONDS / 4)
    loaded, size = worker.memory_info().rss, backbones["owlvit"].prepared.stat().st_size
    until(lambda: worker.memory_info().rss < loaded - 0.8 * size)
    after = own_checker.check(Source("a", HARMLESS), depth=Depth.THOROUGH).result()
    assert after.report == before.report
