import json
import random
import subprocess
import sys
import threading
import time

import pytest

from privacy_guard.store.profile import Profile
from tests.command import json_lines, run
from tests.samples import HARMLESS, PRIVATE, names, until

pytestmark = pytest.mark.usefixtures("backbones")


@pytest.fixture
def launch():
    """The real command, with the timing that users get."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "privacy_guard", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        started.append(process)
        process.reports = []

        def read():
            for line in process.stdout:
                process.reports.append(json.loads(line) | {"time": time.time()})

        threading.Thread(target=read, daemon=True).start()
        if arguments[0] == "watch":
            assert any(line.startswith(b"Watching") for line in process.stderr)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_slow_copy_is_reported_once_and_a_cut_file_only_after_30_seconds(launch, folder):
    process = launch("watch", folder, "--json")
    (folder / "cut.jpg").write_bytes(PRIVATE[:9000])
    cut_at, piece = (folder / "cut.jpg").stat().st_mtime, len(PRIVATE) // 5 + 1
    for start in range(0, len(PRIVATE), piece):
        time.sleep(3 if start else 0)
        with (folder / "slow.jpg").open("ab") as file:
            file.write(PRIVATE[start : start + piece])
    until(lambda: len(process.reports) >= 2)
    slow, cut = process.reports
    assert (slow["path"], slow["verdict"]) == (str(folder / "slow.jpg"), "private")
    assert (cut["path"], cut["verdict"]) == (str(folder / "cut.jpg"), "unchecked")
    assert cut["time"] - cut_at >= 30
    process.terminate()
    assert process.wait(60) == 0


@pytest.mark.parametrize("kills", [3, pytest.param(25, marks=pytest.mark.full)])
def test_killing_it_during_moves_loses_nothing_and_passes_nothing_unchecked(
    launch, folder, destination, kills
):
    # A trailer makes each copy long enough to be interrupted.
    fine = {f"{n}.jpg": HARMLESS + random.Random(n).randbytes(6 << 20) for n in range(4 * kills)}
    held = {"1p.jpg": PRIVATE, "2cut.jpg": HARMLESS[:9000], "3.mp4": b"?"}
    for name, content in (fine | held).items():
        (folder / name).write_bytes(content)
    for kill in range(kills):
        process = launch("watch", folder, "--to", destination, "--json")
        while not list(destination.glob(".privacy-guard-*")) and set(names(folder)) != set(held):
            time.sleep(0.001)
        time.sleep(0.1 * kill / kills)  # Each at a later point of a move.
        process.kill()
        process.wait()
        for name, content in (fine | held).items():
            copies = [place / name for place in (folder, destination) if (place / name).exists()]
            assert {copy.read_bytes() for copy in copies} == {content}
        assert not set(held) & set(names(destination))
    launch("watch", folder, "--to", destination, "--json")
    # A deadline for each file: a long run lowers the priority, and crawls beside other tests.
    for count in range(len(fine)):
        until(lambda count=count: len(list(destination.glob("*.jpg"))) > count)
    until(lambda: (names(folder), names(destination)) == (sorted(held), sorted(fine)))


def test_a_missing_folder_is_a_wrong_call(tmp_path):
    finished = run("watch", tmp_path / "nowhere")
    assert finished.returncode == 2
    assert "does not exist" in finished.stderr


def test_check_follows_the_settings(home, private_photo):
    Profile(home, pytest.fail).change(muted=["identity", "text"])
    finished = run("check", "--json", "--quick", private_photo)  # Its text would be a finding.
    [report] = json_lines(finished)
    assert (finished.returncode, report["verdict"], report["because"]) == (0, "private", "muted")
    assert "embedding" not in report


def test_a_second_launch_hands_its_files_to_the_first(launch, home, private_photo, public_photo):
    first = launch(str(public_photo))
    history = Profile(home, pytest.fail).history
    until(lambda: history.recent(9))
    second = run(private_photo)
    assert (second.returncode, second.stderr) == (0, "Privacy Guard is running already.\n")
    until(lambda: [r.name for r in history.recent(9)] == [str(private_photo), str(public_photo)])
    assert first.poll() is None
