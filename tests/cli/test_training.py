import json

import pytest

from tests import pictures
from tests.command import json_lines, run

pytestmark = pytest.mark.usefixtures("backbones")


@pytest.fixture
def table(tmp_path):
    """A user who finds flowers private and temples not."""
    rows = ["file,label,category"]
    for n in range(10):
        box = (12 * n, 8 * n, 500 + 12 * n, 340 + 8 * n)
        pictures.flower().crop(box).save(tmp_path / f"f{n}.jpg")
        pictures.temple().crop(box).save(tmp_path / f"t{n}.jpg")
        rows += [f"f{n}.jpg,private,garden", f"t{n}.jpg,public,"]
    (tmp_path / "labels.csv").write_text("\n".join([*rows, "missing.jpg,public,"]))
    return tmp_path / "labels.csv"


def test_a_trained_folder_serves_check_and_evaluate(table, tmp_path, public_photo):
    trained = run("train", table, "-o", tmp_path / "mine", "--clusters", 4)
    assert trained.returncode == 0, trained.stderr
    assert "missing.jpg: The file does not exist" in trained.stderr
    [report] = json_lines(run("check", "--json", "--model", tmp_path / "mine", public_photo))
    assert report["verdict"] == "private"
    assert list(report["categories"]) == ["garden"]
    assert "Balanced accuracy  1.000" in run("evaluate", table, "--model", tmp_path / "mine").stdout


def test_evaluation_is_out_of_fold_and_repeatable(table):
    first, second = (run("evaluate", table.parent, "--clusters", 4, "--json") for _ in range(2))
    assert first.stdout == second.stdout
    assert "4 of 5" in first.stderr
    assert json.loads(first.stdout)["images"] == 20


def test_too_little_data_is_named(table, tmp_path):
    assert "fewer than k = 250" in run("train", table, "-o", tmp_path / "m").stderr
    table.write_text(table.read_text().replace("public", "private"))
    finished = run("train", table, "-o", tmp_path / "m", "--clusters", 4)
    assert finished.returncode == 2
    assert "Every training image is private" in finished.stderr
