import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from privacy_guard.device import has_nvidia_gpu
from tests.command import json_lines, run
from tests.tables import rows

pytestmark = pytest.mark.usefixtures("backbones")


def by_name(finished):
    return {Path(report["path"]).name: report for report in json_lines(finished)}


@pytest.mark.parametrize("model", ["default", "paper"])
def test_json_follows_the_contract(private_photo, public_photo, model):
    finished = run("check", "--json", "--quick", "--model", model, private_photo, public_photo)
    private, public = json_lines(finished)
    assert (finished.returncode, finished.stderr) == (1, "")
    assert (private["verdict"], private["warn"], private["error"]) == ("private", True, None)
    assert (public["verdict"], public["warn"], public["findings"]) == ("public", False, [])
    assert private["path"] == str(private_photo)
    assert public["score"] < 0.5 <= private["score"]
    assert max(private["categories"], key=private["categories"].get) == "identity"
    tags = {tag["name"]: tag for tag in private["tags"]["concrete"]}
    assert set(tags["passport"]) == {"name", "presence", "weight"}


def test_readable_output_and_exit_codes(private_photo, public_photo):
    assert run("check", public_photo).returncode == 0
    finished = run("check", private_photo.parent)
    assert finished.returncode == 1
    assert "Looks private: identity document" in finished.stdout
    assert re.search(r"\(score \d+ of 100\)", finished.stdout)
    assert re.search("Concrete: .*passport", finished.stdout)
    assert finished.stderr == "2 files: 1 looks private, 1 looks fine.\n"


def test_bad_files_are_unchecked_and_the_batch_goes_on(tmp_path, public_photo):
    (tmp_path / "words.jpg").write_text("not a picture")
    (tmp_path / "huge.jpg").write_bytes(public_photo.read_bytes())
    os.truncate(tmp_path / "huge.jpg", 300 << 20)
    bad = {"gone.jpg": "does not exist", "words.jpg": "not a picture", "huge.jpg": "256 MB"}
    finished = run("check", "--json", *(tmp_path / name for name in bad), public_photo)
    reports = by_name(finished)
    assert finished.returncode == 2
    assert reports.pop("flower.jpg")["verdict"] == "public"
    for name, cause in bad.items():
        assert cause in reports[name]["error"]
        assert (reports[name]["verdict"], reports[name]["warn"]) == ("unchecked", True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
def test_awkward_names_stay_text(public_photo):
    name = os.fsdecode(b"[red]:smile:\x1b[2J\n\xff.jpg")
    path = public_photo.rename(public_photo.with_name(name))
    assert r"[red]:smile:\x1b[2J\n\udcff.jpg" in run("check", path).stdout
    assert list(by_name(run("check", "--json", path.parent))) == [name]


def test_a_folder_without_pictures_is_no_approval(tmp_path):
    (tmp_path / "notes.txt").write_text("words")
    finished = run("check", tmp_path)
    assert finished.returncode == 2
    assert "1 other file" in finished.stderr
    assert "No pictures were found" in finished.stderr


def test_a_wrong_call_exits_2(public_photo):
    finished = run("check", "--model", "nowhere", public_photo)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert "no classifier in “nowhere”" in finished.stderr
    assert run("check").returncode == 2


@pytest.mark.skipif(has_nvidia_gpu(), reason="there is a GPU")
def test_a_missing_gpu_is_said_once(public_photo):
    finished = run("check", "--device", "cuda", public_photo, public_photo)
    assert finished.returncode == 0
    assert finished.stderr.count("run on the processor") == 1


def test_every_camera_file_gets_a_verdict(data):
    reports = by_name(run("check", "--json", data / "camera"))
    assert set(reports) == {row["file"] for row in rows(data / "camera" / "expected.csv")}
    assert [name for name, report in reports.items() if report["verdict"] == "unchecked"] == []
    landscapes = [reports[f"landscape_{n}.jpg"]["score"] for n in range(1, 9)]
    assert max(landscapes) - min(landscapes) < 0.05  # Each has its own digit drawn on it.


def test_tricky_files(data, tmp_path):
    deep = np.asarray(Image.open(data / "tricky" / "grey-16-bit.png"))
    Image.fromarray((deep >> 8).astype(np.uint8)).save(tmp_path / "grey-8-bit.png")
    reports = by_name(run("check", "--json", data / "tricky", tmp_path))
    scores = {name: report["score"] for name, report in reports.items()}
    for name in ("plain.jpg", "jpeg named.PNG", "cmyk.jpg", "grey-16-bit.png"):
        assert (reports[name]["verdict"], reports[name]["warn"]) == ("public", False)
    assert scores["jpeg named.PNG"] == scores["plain.jpg"]
    assert scores["cmyk.jpg"] == pytest.approx(scores["plain.jpg"], abs=0.1)
    assert scores["grey-16-bit.png"] == pytest.approx(scores["grey-8-bit.png"], abs=0.02)
    causes = {"half.png": "incomplete", "empty.jpg": "empty", "too-many-pixels.png": "megapixels"}
    for name, cause in causes.items():
        assert reports[name]["verdict"] == "unchecked"
        assert cause in reports[name]["error"]
