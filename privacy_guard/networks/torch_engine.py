"""A network run by torch: on CUDA for checks, and on the CPU as the float32 reference."""

import torch

from privacy_guard.arrays import Features, Pixels
from privacy_guard.networks import resnet, siglip
from privacy_guard.networks.catalog import Backbone

_LOADERS = {"siglip2": siglip.load, "resnet50": resnet.load}


def load_network(backbone: Backbone) -> torch.nn.Module:
    return _LOADERS[backbone.name](backbone.weights)


class TorchEngine:
    def __init__(self, backbone: Backbone, device: str) -> None:
        self._layers = backbone.layers
        self._device = device
        self._network = load_network(backbone).to(device)

    def __call__(self, pixels: Pixels) -> Features:
        with torch.inference_mode():
            outputs = self._network(torch.tensor(pixels[None], device=self._device))
        return {
            layer: output.cpu().numpy() for layer, output in zip(self._layers, outputs, strict=True)
        }
