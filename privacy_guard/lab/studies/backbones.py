"""Networks that only the UDF study runs: ResNet-50 with all six layers, and models from the hub."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor
from torchvision.models import resnet50
from torchvision.models.feature_extraction import create_feature_extractor

from privacy_guard.arrays import Features, Pixels
from privacy_guard.device import Device
from privacy_guard.errors import ToolError
from privacy_guard.media.medium import NETWORK_SIDE
from privacy_guard.networks.catalog import Backbone

# The paper's names are Keras's activation numbers. A block calls its one ReLU three times, and
# torchvision's graph numbers the calls.
RESNET_LAYERS = {
    "42": "layer4.0.relu_1",
    "44": "layer4.1.relu",
    "45": "layer4.1.relu_1",
    "47": "layer4.2.relu",
    "48": "layer4.2.relu_1",
    "avg_pool": "avgpool",
}
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class TorchExtractor:
    """Gives each layer's map averaged over space. The whole frame is resized, never cropped."""

    layers: Sequence[str]
    version: str
    forward: Callable[[Tensor], Sequence[Tensor]]
    device: str
    side: int = NETWORK_SIDE
    mean: Sequence[float] = _IMAGENET_MEAN
    spread: Sequence[float] = _IMAGENET_SPREAD
    notice: str = ""

    def pixels(self, picture: Image.Image) -> Pixels:
        return np.asarray(picture.resize((self.side, self.side), Image.Resampling.BILINEAR))

    def __call__(self, pixels: Pixels) -> Features:
        scaled = ((pixels / 255 - self.mean) / self.spread).astype(np.float32)
        with torch.inference_mode():
            maps = self.forward(torch.tensor(scaled[None], device=self.device).permute(0, 3, 1, 2))
        return {
            layer: values.reshape(1, values.shape[1], -1).mean(dim=2).cpu().numpy()
            for layer, values in zip(self.layers, maps, strict=True)
        }


def torch_device(device: Device) -> str:
    if device is Device.CUDA and not torch.cuda.is_available():
        raise ToolError("PyTorch finds no CUDA device.", "Use --device cpu.")
    return "cuda" if device is not Device.CPU and torch.cuda.is_available() else "cpu"


def six_layers(resnet: Backbone, device: str) -> TorchExtractor:
    trunk = resnet50()
    trunk.load_state_dict(load_file(resnet.weights))
    taps = create_feature_extractor(trunk.eval(), list(RESNET_LAYERS.values()))
    _place(taps, device)
    return TorchExtractor(
        list(RESNET_LAYERS), resnet.sha256, lambda batch: list(taps(batch).values()), device
    )


def from_hub(name: str, device: str) -> TorchExtractor:
    """What a timm or Transformers image model feeds its classifier. No remote code is run."""
    logging.getLogger("transformers").setLevel(logging.ERROR)
    try:
        config = Path(hf_hub_download(name, "config.json"))
        is_timm = "architecture" in json.loads(config.read_bytes())
        # The hub's cache names each snapshot's folder after its commit.
        extractor = (_timm if is_timm else _transformers)(name, config.parent.name, device)
        extractor(extractor.pixels(Image.new("RGB", (1, 1))))
    except Exception as error:  # The three libraries' errors share no narrower base.
        cause = str(error).strip().split("\n")[0].rstrip(".") or type(error).__name__
        raise ToolError(f"{name} can't be loaded as an image model ({cause}).") from error
    return extractor


def _timm(name: str, commit: str, device: str) -> TorchExtractor:
    import timm

    network = timm.create_model(f"hf-hub:{name}", pretrained=True, num_classes=0)
    _place(network, device)
    inputs = network.pretrained_cfg
    side, mean, spread = inputs["input_size"][-1], inputs["mean"], inputs["std"]
    return TorchExtractor([name], commit, lambda x: [network(x)], device, side, mean, spread)


def _transformers(name: str, commit: str, device: str) -> TorchExtractor:
    import transformers

    inputs = json.loads(Path(hf_hub_download(name, "preprocessor_config.json")).read_bytes())
    whole, loading = transformers.AutoModel.from_pretrained(
        name, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
    )
    network = getattr(whole, "vision_model", whole)
    _place(network, device)
    # A classifier's checkpoint has no pooler, and Transformers would make up a random one.
    untrained_pooler = any("pooler" in key for key in loading["missing_keys"])

    def forward(batch: Tensor) -> list[Tensor]:
        output = network(pixel_values=batch)
        return [output.last_hidden_state[:, 0] if untrained_pooler else output.pooler_output]

    size = inputs.get("crop_size") or inputs["size"]
    side = size if isinstance(size, int) else min(filter(None, size.values()))
    mean, spread = inputs["image_mean"], inputs["image_std"]
    return TorchExtractor([name], commit, forward, device, side, mean, spread)


def _place(network: Any, device: str) -> None:
    network.eval().to(device, memory_format=torch.channels_last)
