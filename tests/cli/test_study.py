"""The commands run in this process: each new one would import torch again."""

import numpy as np
import pytest
from typer.testing import CliRunner

from privacy_guard.cli import commands
from tests import pictures
from tests.tables import rows


def study(*arguments):
    return CliRunner().invoke(commands, ["study", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.usefixtures("backbones")
def test_udf_on_folder_pairs(tmp_path):
    for n in range(4):
        for side, picture in (("private", pictures.flower()), ("public", pictures.temple())):
            folder = tmp_path / ("train" if n < 2 else "test") / side
            folder.mkdir(parents=True, exist_ok=True)
            picture.crop((12 * n, 8 * n, 500 + 12 * n, 340 + 8 * n)).save(folder / f"{n}.jpg")
    out = tmp_path / "out"
    finished = study(
        *("udf", tmp_path / "train", "--test", tmp_path / "test", "-o", out, "--clusters", 2),
        *("--backbone", "not/a/model"),
    )
    assert "not/a/model can't be loaded" in finished.stderr
    assert "leaves out each k above 4" in finished.stderr
    layers, fusion = rows(out / "layers.csv"), rows(out / "fusion.csv")
    assert [row["size"] for row in layers] == ["512"] * 5 + ["2048"] + ["2"] * 6
    assert len({row["features"] for row in fusion}) == 15
    assert {row["accuracy"] for row in layers + fusion} == {"100"}
    assert str(out / "layers.png") in finished.stdout


def test_tags_from_files_need_no_images_and_repeat(tmp_path):
    """Only the abstract tags tell the label."""
    random = np.random.default_rng(0)
    labels, tags = ["id,label"], ["id,tag,probability"]
    for n in range(200):
        labels.append(f"{n},{('public', 'private')[n % 2]}")
        tags += [f"{n},{('calm', '=love')[n % 2]},0.9", f"{n},thing{random.integers(3)},0.8"]
    ratings = ["word,concreteness", "calm,2", "=love,2", "thing0,5", "thing1,5", "thing2,5"]
    labels.append("untagged,public")
    for name, lines in {"labels": labels, "tags": tags, "ratings": ratings}.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(lines))
    for out in ("first", "second"):
        finished = study(
            *("tags", tmp_path, "-o", tmp_path / out, "--trials", 4, "--seeds", 2),
            *("--tags", tmp_path / "tags.csv", "--concreteness", tmp_path / "ratings.csv"),
        )
    assert "Left out 1 image with no tags" in finished.stderr
    first, second = (rows(tmp_path / out / "f1.csv") for out in ("first", "second"))
    assert first == second
    scores = {(row["tags"], row["k"]): float(row["f1_macro"]) for row in first}
    assert scores.keys() == {("abstract", "1"), ("concrete", "1"), ("combined", "1")}
    assert scores["abstract", "1"] > 90 > 60 > scores["concrete", "1"]
    assert {row["tag"] for row in rows(tmp_path / "first" / "chi2.csv")[:2]} == {
        "calm",
        "'=love",
    }
