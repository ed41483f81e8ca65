import shutil

import pytest

from tests.command import json_lines, run
from tests.hub import copy_models


@pytest.fixture
def models(backbones, tmp_path, monkeypatch):
    folder = copy_models(backbones, tmp_path / "models")
    monkeypatch.setenv("PRIVACY_GUARD_MODELS", str(folder))
    return folder


def test_an_interrupted_download_says_what_to_do_and_resumes(backbones, models, hub, public_photo):
    resnet = backbones["resnet50"]
    shutil.rmtree(models / "resnet50")
    hub.body, hub.cut_at = resnet.weights.read_bytes(), 50_000_000
    failed = run("setup")
    assert failed.returncode == 2
    assert failed.stderr.index("ResNet-50: 102 MB") < failed.stderr.index("Downloading")
    assert "Check your internet connection and try again" in failed.stderr
    assert "Traceback" not in failed.stderr

    hub.body = resnet.weights.read_bytes()
    resumed = run("setup", "--json")
    assert resumed.returncode == 0, resumed.stderr
    done = [step["done"] for step in json_lines(resumed) if step["total"]]
    assert done == sorted(done)
    assert done[-1] == resnet.size
    path, headers = hub.requests[-1]
    assert path == f"/{resnet.repository}/resolve/{resnet.revision}/model.safetensors"
    assert int(headers["Range"][6:].split("-")[0]) > 30_000_000
    assert "Authorization" not in headers

    hub.requests.clear()
    assert run("setup").returncode == 0
    assert run("check", "--model", "paper", public_photo).returncode == 0
    assert hub.requests == []


def test_wrong_bytes_are_never_kept(backbones, models, hub):
    shutil.rmtree(models / "resnet50")
    hub.body = bytes(backbones["resnet50"].size)
    finished = run("setup")
    assert finished.returncode == 2
    assert "damaged on the way" in finished.stderr
    assert not list((models / "resnet50").glob("model.*"))


def test_check_mends_a_damaged_model_by_itself(backbones, models, hub, private_photo):
    prepared = models / "siglip2" / backbones["siglip2"].prepared.name
    prepared.unlink()
    prepared.write_bytes(b"damaged")
    finished = run("check", "--json", "--device", "cpu", private_photo)
    assert "Preparing SigLIP 2" in finished.stderr
    assert [report["verdict"] for report in json_lines(finished)] == ["private"]
    assert hub.requests == []
    assert not (models / "siglip2" / "scratch").exists()


def test_a_folder_that_cannot_be_written_is_named(hub, public_photo):
    finished = run("setup", PRIVACY_GUARD_MODELS=public_photo / "models")
    assert finished.returncode == 2
    assert "can't be stored in" in finished.stderr
