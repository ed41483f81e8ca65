"""torchvision's ResNet-50, giving the paper's layers 47 and avg_pool."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision.models import resnet50
from torchvision.models.feature_extraction import create_feature_extractor


class Resnet(nn.Module):
    """(n, 224, 224, 3) bytes in; layer 47, (n, 512), and avg_pool, (n, 2048), out."""

    mean: Tensor
    spread: Tensor

    def __init__(self, trunk: nn.Module) -> None:
        super().__init__()
        # A block calls its one ReLU three times, so a forward hook would see the wrong tensor.
        self.taps = create_feature_extractor(trunk, {"layer4.2.relu": "47", "avgpool": "avg_pool"})
        self.register_buffer("mean", torch.tensor([0.485, 0.456, 0.406]) * 255)
        self.register_buffer("spread", torch.tensor([0.229, 0.224, 0.225]) * 255)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        x = (pixels.to(self.mean.dtype) - self.mean) / self.spread
        maps = self.taps(x.permute(0, 3, 1, 2))
        return maps["47"].mean(dim=(2, 3)), maps["avg_pool"].flatten(1)


def load(weights: Path) -> nn.Module:
    trunk = resnet50()
    trunk.load_state_dict(load_file(weights))
    return Resnet(trunk.eval()).eval()
