"""Each fault shows and is recovered from. Nothing is lost, and nothing unchecked passes."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from privacy_guard.browser.uploads import Upload
from privacy_guard.checking.status import State
from privacy_guard.desktop.instance import Instance
from privacy_guard.media.source import Source
from privacy_guard.report import Verdict
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from privacy_guard.store.staging import write_copy
from tests.hub import copy_models
from tests.promises.sandbox import run_python
from tests.samples import HARMLESS, QUICK, names, until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="stops processes by signal")


def lose_worker(app, wait, fault, give_it_work):
    """The worker is stopped first, so that the fault comes in the middle of a check."""
    wait(lambda: app.starter.readiness.state is State.READY)
    worker, usual = app.guard._checker._worker, app.guard._checker._job_seconds
    app.guard._checker._job_seconds = 0.5 if fault == "hung" else usual
    os.kill(worker.pid, signal.SIGSTOP)
    give_it_work()
    wait(lambda: worker.is_used)
    app.guard._checker._job_seconds = usual
    if fault == "killed":
        worker.kill()


@pytest.mark.parametrize("fault", ["killed", "hung"])
def test_a_lost_worker_lets_nothing_out_of_an_outbox(start_app, wait, folder, destination, fault):
    app = start_app(timing=replace(QUICK, patience=0))  # Otherwise it is quietly checked again.
    app.preferences.set_folders([Folder(path=folder, destination=destination)])
    lose_worker(app, wait, fault, lambda: (folder / "a.jpg").write_bytes(HARMLESS))
    wait(lambda: app.review.results.files)
    assert app.review.results.files[0].report.verdict is Verdict.UNCHECKED
    (folder / "b.jpg").write_bytes(HARMLESS)
    wait(lambda: (names(folder), names(destination)) == (["a.jpg"], ["b.jpg"]))


def test_a_lost_worker_holds_an_upload_and_says_why(app, wait, dialog_of):
    upload, answers = Upload("https://shop.example", (Source("a.jpg", HARMLESS),)), []

    def send():
        answers.append(app.reviewer.review(upload, lambda: None))

    lose_worker(app, wait, "killed", send)
    dialog = dialog_of(app)
    assert "stopped unexpectedly" in dialog.explanation.cause.text()
    dialog.reject()
    send()
    wait(answers[1].done)
    assert [answer.result(0)[0].share for answer in answers] == [False, True]


# Forks once for each line that the store runs, and kills the child there.
DIE_AT_EACH_LINE = """if True:
    import itertools, os, signal, sys
    from pathlib import Path
    from privacy_guard.report import Report
    from privacy_guard.report import Verdict
    from privacy_guard.store.staging import write_copy
    from privacy_guard.store.history import Outcome
    from privacy_guard.store.profile import Profile

    def trace(frame, event, argument):
        global left
        if "privacy_guard/store" in frame.f_code.co_filename:
            if (left := left - 1) < 0:
                os.kill(os.getpid(), signal.SIGKILL)
            return trace

    for left in itertools.count():
        if not os.fork():
            top = Path(sys.argv[1], str(left))
            profile = Profile(top / "home", print)
            profile.change(history_days=7)
            profile.history.add(Report("old", Verdict.PUBLIC), "", Outcome.SHARED)
            sys.settrace(trace)
            profile.change(history_days=8)
            profile.history.add(Report("new", Verdict.PUBLIC), "", Outcome.SHARED)
            write_copy(top / "copies" / "a.jpg", b"whole" * 9999)
            os._exit(0)
        if not os.wait()[1]:
            break
"""


def test_dying_while_writing_leaves_the_old_or_the_new_and_never_half(tmp_path, monkeypatch):
    monkeypatch.setattr("privacy_guard.store.staging._ABANDONED_SECONDS", 0)
    subprocess.check_call([sys.executable, "-c", DIE_AT_EACH_LINE, tmp_path])
    states = set()
    for top in tmp_path.iterdir():
        profile = Profile(top / "home", pytest.fail)
        records = tuple(record.name for record in profile.history.recent(9))
        copies = tuple(path.read_bytes() == b"whole" * 9999 for path in top.glob("copies/*.jpg"))
        states.add((profile.settings.history_days, records, copies))
        write_copy(top / "copies" / "b.jpg", b"next")
        assert not list(top.glob("copies/.*"))
    both = ("new", "old")
    assert states == {(7, ("old",), ()), (8, ("old",), ()), (8, both, ()), (8, both, (True,))}


@pytest.mark.usefixtures("backbones")
def test_a_full_disk(tmp_path, folder):
    printed = run_python(
        "-m", "tests.promises.full_disk", tmp_path, folder, PRIVACY_GUARD_HOME=tmp_path / "home"
    )
    assert "recovered" in printed


def test_a_damaged_model_and_damaged_databases(
    start_app, backbones, wait, home, tmp_path, folder, destination
):
    Profile(home, pytest.fail).change(folders=[Folder(path=folder, destination=destination)])
    for name in ("history", "corrections", "seen"):
        (home / f"{name}.sqlite").write_bytes(b"no database" * 999)
    models = copy_models(backbones, tmp_path / "models")
    prepared = models / "siglip2" / backbones["siglip2"].prepared.name
    prepared.unlink()
    prepared.write_bytes(b"no model")
    (folder / "a.jpg").write_bytes(HARMLESS)

    app = start_app(models)
    wait(lambda: app.window.banner.button.text() == "Repair")
    assert "starts afresh" in app.window.problems.title.text() + app.window.problems.detail.text()
    assert len(list(home.glob("*.damaged-*"))) == 3
    assert (names(folder), names(destination)) == (["a.jpg"], [])

    # As set-up would. tests/cli/test_setup.py has it do the slow part itself.
    shutil.copy(backbones["siglip2"].prepared, prepared)
    app.guard.start()
    wait(lambda: names(destination) == ["a.jpg"])


@pytest.mark.usefixtures("backbones", "port")
def test_two_starts_at_once_give_one_app_that_checks_both_files(home, tmp_path):
    files = [tmp_path / f"{n}.jpg" for n in range(2)]
    for file in files:
        file.write_bytes(HARMLESS)
    starts = [subprocess.Popen([sys.executable, "-m", "privacy_guard", file]) for file in files]
    try:
        until(lambda: any(start.poll() is not None for start in starts))
        history = Profile(home, pytest.fail).history
        until(lambda: sorted(record.name for record in history.recent(9)) == [*map(str, files)])
        assert sorted(start.poll() is None for start in starts) == [False, True]
        assert Instance(home).quit()
        assert [start.wait(60) for start in starts] == [0, 0]
    finally:
        for start in starts:
            start.kill()
