"""Turn downloaded weights into the quickest ONNX model that is right on this CPU."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from sklearn.datasets import load_sample_images

from privacy_guard.arrays import Pixels
from privacy_guard.errors import GuardError
from privacy_guard.media.medium import network_input
from privacy_guard.networks import int8
from privacy_guard.networks.catalog import Backbone
from privacy_guard.networks.onnx_engine import OnnxEngine
from privacy_guard.networks.probe import Probe
from privacy_guard.networks.torch_engine import TorchEngine, load_network
from privacy_guard.networks.transformer import Block


def prepare(backbone: Backbone, scratch: Path) -> None:
    # Two real photographs come with scikit-learn. The probe is a view not used for rescaling.
    photos = [Image.fromarray(photo) for photo in load_sample_images().images]
    samples = np.stack([network_input(photo, backbone.side) for photo in photos])
    pixels = network_input(photos[0].crop((0, 40, 400, 400)), backbone.side)
    probe = Probe(pixels, TorchEngine(backbone, "cpu")(pixels))

    backbone.probe.unlink(missing_ok=True)
    with _quiet():
        for candidate in _candidates(backbone, samples, scratch):
            if probe.passes(OnnxEngine(candidate, backbone.layers), backbone.min_cosine):
                candidate.chmod(0o600)
                candidate.replace(backbone.prepared)
                probe.save(backbone.probe)
                return
    raise GuardError("model_wrong", model=backbone.title)


def _candidates(backbone: Backbone, samples: Pixels, scratch: Path) -> Iterator[Path]:
    """Exports of the network, quickest first."""
    network = load_network(backbone)
    exact, small = scratch / "float32.onnx", scratch / "int8.onnx"
    is_transformer = any(isinstance(module, Block) for module in network.modules())
    if is_transformer:
        int8.even_out(network, samples)
    _export(network, samples, exact)
    if is_transformer:
        for seven_bit in (False, True):
            int8.quantise(exact, small, seven_bit)
            yield small
    yield exact


def _export(network: torch.nn.Module, samples: Pixels, target: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.tensor(samples[:1]),),
        target,
        input_names=["pixels"],
        opset_version=21,
        external_data=False,
        verbose=False,
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and quantiser give advice meant for developers. The probe is what counts."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
