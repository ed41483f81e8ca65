import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from privacy_guard.classifier.storage import load_model
from privacy_guard.device import Device, has_nvidia_gpu
from privacy_guard.errors import SetupNeededError
from privacy_guard.media.medium import network_input
from privacy_guard.networks.probe import Probe
from privacy_guard.networks.runtime import Runtime, cpu_engine, torch_engine
from privacy_guard.networks.torch_engine import TorchEngine, load_network
from tests import pictures

PIXELS = [network_input(make()) for make in (pictures.passport, pictures.flower)]


def test_our_siglip_matches_the_reference_implementation(backbones):
    from transformers import SiglipVisionConfig, SiglipVisionModel

    siglip = backbones["siglip2"]
    reference = SiglipVisionModel.from_pretrained(siglip.folder, config=SiglipVisionConfig())
    with torch.inference_mode():
        scaled = torch.tensor(PIXELS[0]).permute(2, 0, 1)[None] / 127.5 - 1
        expected = reference(scaled, output_hidden_states=True)
        block10 = torch.nn.functional.layer_norm(expected.hidden_states[10], (768,)).mean(dim=1)
    found = TorchEngine(siglip, "cpu")(PIXELS[0])
    np.testing.assert_allclose(found["siglip2.pooled"], expected.pooler_output, atol=1e-3)
    np.testing.assert_allclose(found["siglip2.block10"], block10, atol=1e-3)


def test_our_detector_matches_the_reference_implementation(backbones):
    from safetensors.torch import load_file
    from transformers import OwlViTConfig, OwlViTForObjectDetection
    from transformers.image_utils import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

    owlvit, phrase = backbones["owlvit"], torch.ones(1, 1, 512) / 512**0.5
    reference = OwlViTForObjectDetection(OwlViTConfig()).eval()
    reference.load_state_dict(load_file(owlvit.weights), strict=False)  # It has no text tower.
    pixels = network_input(pictures.passport(), owlvit.side)
    scaled = torch.tensor((pixels / 255 - OPENAI_CLIP_MEAN) / OPENAI_CLIP_STD).float()
    with torch.inference_mode():
        grid = reference.image_embedder(scaled.permute(2, 0, 1)[None])[0]
        logits = reference.class_predictor(grid.flatten(1, 2), phrase)[0]
        middle, size = reference.box_predictor(grid.flatten(1, 2), grid).chunk(2, dim=-1)
    found = TorchEngine(owlvit, "cpu")(pixels)
    meanings, corners = found["owlvit.meanings"], [middle - size / 2, middle + size / 2]
    np.testing.assert_allclose(found["owlvit.boxes"], torch.cat(corners, dim=-1), atol=1e-3)
    ours = meanings[..., :-1] @ phrase[0].T.numpy() + meanings[..., -1:]
    np.testing.assert_allclose(ours, logits, atol=1e-2)


@pytest.mark.cuda
@pytest.mark.skipif(not has_nvidia_gpu(), reason="no GPU")
def test_the_detector_runs_on_cuda_and_gives_its_memory_back(backbones):
    before = torch.cuda.memory_reserved()
    runtime = Runtime([owlvit := backbones["owlvit"]], Device.CUDA)
    assert Probe.load(owlvit.probe).passes(runtime, owlvit.min_cosine)
    assert runtime.device is Device.CUDA
    runtime.close()
    assert torch.cuda.memory_reserved() - before < owlvit.size / 4


def test_layer_47_is_the_first_relu_of_the_last_block(backbones):
    from safetensors.torch import load_file
    from torchvision.models import resnet50
    from torchvision.transforms.functional import normalize, to_tensor

    trunk = resnet50().eval()
    trunk.load_state_dict(load_file(backbones["resnet50"].weights))
    seen = []
    trunk.layer4[2].bn1.register_forward_hook(lambda *call: seen.append(call[2].relu()))
    scaled = normalize(to_tensor(PIXELS[0].copy()), [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    with torch.inference_mode():
        trunk(scaled[None])
    found = cpu_engine(backbones["resnet50"])(PIXELS[0])
    np.testing.assert_allclose(found["resnet50.47"], seen[0].mean(dim=(2, 3)), atol=1e-3)


@pytest.mark.parametrize("name", ["default", "paper"])
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def test_one_classifier_serves_torch_and_onnx(backbones, name, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    model = load_model(name)
    needed = [backbones["siglip2"], backbones["resnet50"]]
    in_torch = Runtime(needed, Device.CUDA, lambda b: TorchEngine(b, device))
    in_onnx = Runtime(needed, Device.CPU)
    for pixels in PIXELS:
        expected = model.scores(in_torch(pixels))
        assert model.scores(in_onnx(pixels)) == pytest.approx(expected, abs=0.05)
    assert in_torch.device is Device.CUDA


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def test_half_precision_gives_the_same_scores_alone_and_in_batches(backbones, device, monkeypatch):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    monkeypatch.setattr("privacy_guard.networks.torch_engine._BATCH_PIXELS", 2 * 224**2)
    siglip, model, stack = backbones["siglip2"], load_model("default"), np.stack(PIXELS)
    expected = model.scores(cpu_engine(siglip)(stack))
    half = TorchEngine(siglip, device, half=True)
    found = model.scores(half(stack[[1, 0, 1]]))  # A batch of two, and one alone.
    assert found == pytest.approx(expected[[1, 0, 1]], abs=0.05)


def test_a_device_that_overflows_in_half_precision_runs_in_float32(backbones, monkeypatch):
    def overflowing(backbone):
        network = load_network(backbone)
        exact, infinite = network.forward, [torch.full((1, 768), torch.inf)] * len(backbone.layers)
        network.forward = lambda x: (
            infinite if next(network.parameters()).itemsize == 2 else exact(x)
        )
        return network

    siglip = backbones["siglip2"]
    monkeypatch.setattr("privacy_guard.networks.torch_engine.load_network", overflowing)
    assert Probe.load(siglip.probe).passes(torch_engine(siglip, "cpu"), siglip.min_cosine)


@pytest.mark.skipif(has_nvidia_gpu(), reason="there is a GPU")
def test_without_a_gpu_only_asking_for_cuda_gives_a_notice(backbones):
    asked, left = (Runtime([backbones["siglip2"]], d) for d in (Device.CUDA, Device.AUTO))
    assert asked.device is left.device is Device.CPU
    assert "no NVIDIA GPU" in asked.notice
    assert left.notice == ""


def test_a_gpu_failure_during_a_check_falls_back_visibly(backbones):
    def failing(pixels):
        raise torch.OutOfMemoryError("CUDA out of memory.\nMore detail.")

    siglip = backbones["siglip2"]
    runtime = Runtime([siglip], Device.CUDA, lambda backbone: failing)
    assert Probe.load(siglip.probe).passes(runtime, siglip.min_cosine)
    assert runtime.device is Device.CPU
    assert "(CUDA out of memory)" in runtime.notice


def test_an_engine_with_wrong_answers_is_not_trusted(backbones, tmp_path):
    siglip = backbones["siglip2"]
    copy = replace(siglip, folder=tmp_path)
    shutil.copy(siglip.prepared, copy.prepared)
    replace(Probe.load(siglip.probe), pixels=PIXELS[0]).save(copy.probe)
    with pytest.raises(SetupNeededError, match="another processor"):
        cpu_engine(copy)


def test_a_cpu_start_has_no_telemetry_blas_threads_torch_or_scikit_learn(config):
    script = """if True:
        import os, sys
        from privacy_guard import paths
        from privacy_guard.checking.jobs import Config, Device
        from privacy_guard.checking.pipeline import Pipeline
        Pipeline(Config(paths.models_dir(), "paper", Device.CPU), print)
        from threadpoolctl import threadpool_info
        threads = max([1] + [pool["num_threads"] for pool in threadpool_info()])
        print(os.environ["ORT_DISABLE_TELEMETRY"], threads, {"torch", "sklearn"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1 1 set()"
