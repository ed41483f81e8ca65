"""However a command ends, its exit code is true and nothing is left behind."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from privacy_guard.report import Report, Verdict
from privacy_guard.store.profile import Profile
from tests.command import run
from tests.samples import HARMLESS, names, until

pytestmark = [
    pytest.mark.usefixtures("backbones"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full"),
]
COMMAND = [sys.executable, "-m", "privacy_guard"]


@pytest.fixture
def fine(folder):
    for number in range(6):
        (folder / f"{number}.jpg").write_bytes(HARMLESS)
    return folder


def into(output, *arguments, errors=subprocess.PIPE):
    """A pipe whose reader has gone, as `head` goes, or else a device."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer if output == "closed pipe" else output, "wb") as file:
        return subprocess.run(
            [*COMMAND, *arguments], stdout=file, stderr=errors, text=True, timeout=600
        )


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_command(fine, number):
    with psutil.Popen(
        [*COMMAND, "check", *[fine / "0.jpg"] * 999], stdout=subprocess.PIPE
    ) as check:
        check.stdout.readline()
        [worker] = check.children(recursive=True)
        worker.suspend()  # As busy as can be: it never looks at its pipe again.
        check.send_signal(number)
    try:
        until(lambda: has_ended(worker), seconds=30)
    finally:
        if not has_ended(worker):
            worker.kill()


def test_a_worker_ends_when_its_pipe_closes(config):
    """That is all there is on Windows and macOS."""
    from privacy_guard.checking.worker import Worker

    worker = Worker()
    worker.load(config, 300)
    worker._requests.close()
    until(lambda: not worker.is_alive(), seconds=30)
    worker.close()


@pytest.mark.parametrize("output", ["closed pipe", "/dev/full"])
def test_results_that_cannot_be_written_are_trouble_and_no_warning(fine, output):
    for arguments in (["check", fine], ["--help"], ["doctor"]):
        finished = into(output, *arguments)
        assert finished.returncode == 2
        assert finished.stderr.startswith("Stopped, since the results can't be written")


@pytest.mark.parametrize("output", ["closed pipe", "/dev/full"])
def test_clean_makes_every_copy_whoever_reads_its_notes(fine, destination, output):
    finished = into(output, "clean", fine, "-o", destination)
    assert (finished.returncode, names(destination)) == (0, names(fine))
    assert "could not all be written" in finished.stderr


def test_messages_that_cannot_be_written_change_no_exit_code(fine):
    with open("/dev/full", "wb") as full:
        assert into(os.devnull, "check", fine, errors=full).returncode == 0


def test_the_home_of_an_unknown_user_is_a_wrong_call(public_photo):
    for finished in (
        run("clean", public_photo, "-o", "~no-such-user/x"),
        run("check", public_photo, PRIVACY_GUARD_HOME="~no-such-user/x"),
    ):
        assert finished.returncode == 2
        assert finished.stderr.endswith("a user who does not exist.\n")


def test_a_watched_folder_that_is_a_link_loop_does_not_upset_a_check(public_photo, home, folder):
    (loop := folder / "loop").symlink_to(loop)
    (home / "settings.json").write_text(json.dumps({"folders": [{"path": str(loop)}]}))
    assert run("check", public_photo).returncode == 0
    assert "can't be reached" in run("doctor").stdout
    assert run("watch", loop).returncode == 2


@pytest.mark.parametrize("state", ["sound", "damaged"])
def test_a_command_that_only_reads_changes_nothing(public_photo, home, destination, state):
    if state == "sound":
        corrections = Profile(home, pytest.fail).corrections
        corrections.add(Report("a", Verdict.PUBLIC, embedding=bytes(1536)), "a.jpg", warn=True)
        corrections._base._connection.close()
    else:
        (home / "corrections.sqlite").write_bytes(b"no database" * 999)
    (home / "settings.json").write_text('{"colour": "red"}' if state == "sound" else "{")

    def stored():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in home.iterdir()}

    before = stored()
    for arguments in (["check", public_photo], ["clean", public_photo, "-o", destination]):
        finished = run(*arguments)
        assert (finished.returncode, "setting" in finished.stderr) == (0, True)
    run("doctor")
    assert stored() == before
