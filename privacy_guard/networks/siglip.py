"""The image tower of SigLIP 2 base (patch 16, 224 pixels), giving the two layers that UDF fuses."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from privacy_guard.networks.transformer import BLOCKS, WIDTH, Block, Mlp, attend, filled, patches

PATCH = 16
TOKENS = 196
TAPPED_BLOCK = 10
EPSILON = 1e-6


def _gelu(x: Tensor) -> Tensor:
    return functional.gelu(x, approximate="tanh")


class _Pool(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.probe = nn.Parameter(torch.empty(1, 1, WIDTH))
        self.in_proj_weight = nn.Parameter(torch.empty(3 * WIDTH, WIDTH))
        self.in_proj_bias = nn.Parameter(torch.empty(3 * WIDTH))
        self.out_proj = nn.Linear(WIDTH, WIDTH)
        self.layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.mlp = Mlp(_gelu)

    def forward(self, x: Tensor) -> Tensor:
        weight, bias = self.in_proj_weight, self.in_proj_bias
        query = functional.linear(self.probe, weight[:WIDTH], bias[:WIDTH])
        key, value = functional.linear(x, weight[WIDTH:], bias[WIDTH:]).chunk(2, dim=-1)
        y = self.out_proj(attend(query.expand(len(x), -1, -1), key, value))
        return (y + self.mlp(self.layernorm(y)))[:, 0]


class Siglip(nn.Module):
    """(n, 224, 224, 3) bytes in; the pooled output and block 10's mean, each (n, 768), out."""

    def __init__(self) -> None:
        super().__init__()
        self.patch_embedding = nn.Linear(PATCH * PATCH * 3, WIDTH)
        self.position_embedding = nn.Embedding(TOKENS, WIDTH)
        self.layers = nn.ModuleList(Block(_gelu, EPSILON) for _ in range(BLOCKS))
        self.post_layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.head = _Pool()

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        x = pixels.to(self.patch_embedding.weight.dtype) / 127.5 - 1
        x = self.patch_embedding(patches(x, PATCH)) + self.position_embedding.weight
        for block in self.layers[:TAPPED_BLOCK]:
            x = block(x)
        tapped = functional.layer_norm(x, (WIDTH,), eps=EPSILON).mean(dim=1)
        for block in self.layers[TAPPED_BLOCK:]:
            x = block(x)
        return self.head(self.post_layernorm(x)), tapped


def load(weights: Path) -> nn.Module:
    """Read the image tower alone from the published checkpoint."""
    return filled(Siglip, weights, "vision_model.")
