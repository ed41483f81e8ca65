import os
import signal
import sys
from dataclasses import replace

import psutil
import pytest
from PIL import Image

from privacy_guard.checking.checker import JOB_SECONDS, Checker
from privacy_guard.checking.jobs import Depth
from privacy_guard.checking.status import Priority, State
from privacy_guard.errors import SetupNeededError
from privacy_guard.media.source import Source
from privacy_guard.report import Verdict, found_in
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.store.settings import Settings
from tests import pictures
from tests.samples import until
from tests.tables import rows

needs_signals = pytest.mark.skipif(os.name != "posix", reason="stops a process by signal")
FLOWER = Source("flower", pictures.encode(pictures.flower(), "JPEG"))


@pytest.fixture
def make(config):
    made = []

    def maker(config=config, **options):
        made.append(Checker(config, **options))
        return made[-1]

    yield maker
    for checker in made:
        checker.stop()


def start(checker):
    """Load it, and give its worker process."""
    checker.start()
    assert checker.wait_until_loaded().state is State.READY
    return worker_of(checker)


def worker_of(checker):
    return psutil.Process(checker._worker.pid)


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def verdict(checker):
    return checker.check(FLOWER, depth=Depth.QUICK).result(120).report.verdict


def test_a_waiting_person_goes_ahead_of_a_scan(make):
    checker, order = make(), []
    priorities = {"a": Priority.SCAN, "b": Priority.SCAN, "mine": Priority.WAITING}
    for name, priority in priorities.items():
        future = checker.check(replace(FLOWER, name=name), priority)
        future.add_done_callback(lambda done: order.append(done.result().report.path))
    last = checker.check(FLOWER, Priority.SCAN)
    checker.start()
    last.result(120)
    assert order == ["mine", "a", "b"]


def test_the_most_private_frame_speaks_for_an_animation(checker):
    first, last = (p.resize((450, 310)) for p in (pictures.flower(), pictures.passport()))
    item = Source("gif", pictures.encode(first, "GIF", save_all=True, append_images=[last]))
    checked = checker.check(item, thumbnail_side=90).result(120)
    assert (checked.report.verdict, checked.report.frame) == (Verdict.PRIVATE, 1)
    assert (checked.thumbnail.width, checked.thumbnail.height) == (90, 62)
    preview = checker.preview(item, 1, 200).result(120)
    assert preview.width == 200
    assert min(preview.rgb[:3]) > 150  # The passport's pale page, not the flower's dark ground.


def test_muting_what_one_page_shows_does_not_silence_another(checker, data):
    [table] = (data / "everyday").glob("*.csv")
    file = next(r["file"] for r in rows(table) if (r["category"], r["score"]) == ("children", "3"))
    pages = [Image.open(table.parent / file).convert("RGB"), pictures.passport()]

    def check(first, *others):
        tiff = pictures.encode(first, "TIFF", save_all=True, append_images=others)
        return checker.check(Source("tiff", tiff), depth=Depth.QUICK).result(120).report

    both = replace(check(*pages), findings=())
    alone = [found_in(check(page).categories) for page in pages]
    assert found_in(both.categories) == alone[0] | alone[1]
    for muted in alone:
        assert apply_policy(both, Settings(muted=tuple(muted))).warn


@needs_signals
def test_a_hung_worker_costs_one_picture(make):
    checker = make(job_seconds=2)
    os.kill(start(checker).pid, signal.SIGSTOP)
    report = checker.check(FLOWER).result(120).report
    assert report.verdict is Verdict.UNCHECKED
    assert "took over 2 seconds" in report.error
    checker._job_seconds = JOB_SECONDS  # A real check must not race the clock on a busy machine.
    assert verdict(checker) is Verdict.PUBLIC


@needs_signals
def test_a_worker_killed_during_a_check_costs_one_picture(make, qtbot):
    checker = make()
    worker = start(checker)
    os.kill(worker.pid, signal.SIGSTOP)
    future = checker.check(FLOWER)
    qtbot.waitUntil(future.running)
    worker.kill()
    assert "stopped unexpectedly" in future.result(120).report.error
    assert verdict(checker) is Verdict.PUBLIC


def test_a_worker_killed_while_idle_costs_none(make):
    checker = make()
    worker = start(checker)
    worker.kill()
    until(lambda: not checker._worker.is_alive())
    assert verdict(checker) is Verdict.PUBLIC


@needs_signals
def test_a_crash_is_not_blamed_on_a_picture_that_shared_the_worker(make, qtbot, public_photo):
    checker = make()
    worker = start(checker)
    os.kill(worker.pid, signal.SIGSTOP)
    with checker._changed:  # Both are queued before the first is taken.
        futures = [checker.check(Source.file(public_photo), depth=Depth.QUICK) for _ in range(2)]
    qtbot.waitUntil(futures[0].running)
    worker.kill()
    assert [future.result(120).report.verdict for future in futures] == [Verdict.PUBLIC] * 2


def test_a_used_worker_is_quietly_replaced_after_a_rest(make, qtbot):
    states = []
    checker = make(on_status=lambda status: states.append(status.state), rest_seconds=0.2)
    worker = start(checker)
    assert verdict(checker) is Verdict.PUBLIC
    qtbot.waitUntil(lambda: not psutil.pid_exists(worker.pid), timeout=30_000)
    assert verdict(checker) is Verdict.PUBLIC
    assert states == [State.LOADING, State.READY]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the priority of each thread")
def test_a_long_scan_runs_at_low_priority_and_what_follows_does_not(make, qtbot, monkeypatch):
    monkeypatch.setattr("privacy_guard.checking.checker._LONG_SCAN", 12)

    def priorities(process):
        threads = psutil.Process(process.pid).threads()
        return {os.getpriority(os.PRIO_PROCESS, thread.id) for thread in threads}

    checker = make()
    worker = start(checker)
    [usual] = priorities(worker)
    for _ in range(30):  # One at a time, as the watcher hands them over.
        checker.check(Source("empty", b""), Priority.SCAN).result(120)
    assert priorities(worker) == {min(usual + 10, 19)}
    qtbot.waitUntil(lambda: has_ended(worker), timeout=30_000)
    assert verdict(checker) is Verdict.PUBLIC
    assert priorities(worker_of(checker)) == {usual}


@pytest.mark.parametrize("place", ["pickle.dump", "pickle.load", "threading.Timer.start"])
def test_an_error_that_is_not_ours_costs_one_picture(make, monkeypatch, place):
    def fail_once(*_):
        monkeypatch.undo()
        raise MemoryError

    checker = make(on_status=lambda status: 1 / 0)
    start(checker)
    monkeypatch.setattr(place, fail_once)
    assert "MemoryError" in checker.check(FLOWER).result(120).report.error
    assert verdict(checker) is Verdict.PUBLIC


def test_an_error_while_starting_shows_and_can_be_tried_again(make, monkeypatch):
    checker = make()
    with monkeypatch.context() as patch:
        patch.setattr("subprocess.Popen", lambda *_, **__: bytearray(1 << 62))
        checker.start()
        assert verdict(checker) is Verdict.UNCHECKED
    assert (checker.status.state, "MemoryError" in checker.status.error.title) == (
        State.FAILED,
        True,
    )
    checker.start()
    assert verdict(checker) is Verdict.PUBLIC


def test_without_models_nothing_is_called_public(make, config, tmp_path):
    checker = make(replace(config, models_dir=tmp_path))
    checker.start()
    assert verdict(checker) is Verdict.UNCHECKED
    assert isinstance(checker.status.error, SetupNeededError)


def test_stopping_ends_the_worker_and_leaves_nobody_waiting(make):
    checker = make()
    worker = start(checker)
    futures = [checker.check(FLOWER) for _ in range(20)]
    checker.stop()
    assert has_ended(worker)
    assert all(future.done() for future in [*futures, checker.check(FLOWER)])
