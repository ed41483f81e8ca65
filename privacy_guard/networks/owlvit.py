"""OWL-ViT base (patch 32, 768 pixels) without its text tower. It gives a box for each patch."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from privacy_guard.networks.transformer import BLOCKS, WIDTH, Block, filled, patches

PATCH = 32
GRID = 24
MEANING = 512
EPSILON = 1e-5
_MEAN, _SPREAD = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)


def _quick_gelu(x: Tensor) -> Tensor:
    return x * torch.sigmoid(1.702 * x)


class _BoxHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dense0, self.dense1 = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.dense2 = nn.Linear(WIDTH, 4)
        # The head predicts how a box departs from one of a patch's size at that patch's far corner.
        steps = torch.arange(1, GRID + 1, device="cpu") / GRID
        x, y = torch.meshgrid(steps, steps, indexing="xy")
        side = torch.full_like(x, 1 / GRID)
        own = torch.stack([x, y, side, side], dim=-1).flatten(0, 1)
        start = torch.log(own + 1e-4) - torch.log1p(1e-4 - own)
        self.start: Tensor = nn.Buffer(start, persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        x = self.dense2(functional.gelu(self.dense1(functional.gelu(self.dense0(x)))))
        middle, size = torch.sigmoid(x + self.start).chunk(2, dim=-1)
        return torch.cat([middle - size / 2, middle + size / 2], dim=-1)


class _ClassHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dense0 = nn.Linear(WIDTH, MEANING)
        self.logit_shift, self.logit_scale = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)

    def forward(self, x: Tensor) -> Tensor:
        meaning = functional.normalize(self.dense0(x), dim=-1, eps=1e-6)
        scale = functional.elu(self.logit_scale(x)) + 1
        return torch.cat([meaning, self.logit_shift(x)], dim=-1) * scale


class Owlvit(nn.Module):
    """(n, 768, 768, 3) bytes in; boxes, (n, 576, 4), and their meanings, (n, 576, 513), out.

    A box is left, top, right and bottom, in fractions. A phrase's logit for it is the product of
    the meaning's first 512 numbers with the phrase's unit embedding, plus the last number.
    """

    def __init__(self) -> None:
        super().__init__()
        self.mean: Tensor = nn.Buffer(torch.tensor(_MEAN, device="cpu") * 255, persistent=False)
        self.spread: Tensor = nn.Buffer(torch.tensor(_SPREAD, device="cpu") * 255, persistent=False)
        self.patch_embedding = nn.Linear(PATCH * PATCH * 3, WIDTH, bias=False)
        self.class_embedding = nn.Parameter(torch.empty(WIDTH))
        self.position_embedding = nn.Embedding(GRID * GRID + 1, WIDTH)
        self.pre_layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Block(_quick_gelu, EPSILON) for _ in range(BLOCKS))
        self.post_layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.layer_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.box_head, self.class_head = _BoxHead(), _ClassHead()

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        x = (pixels.to(self.mean.dtype) - self.mean) / self.spread
        x = self.patch_embedding(patches(x, PATCH))
        x = torch.cat([self.class_embedding.expand(len(x), 1, -1), x], dim=1)
        x = self.pre_layernorm(x + self.position_embedding.weight)
        for block in self.layers:
            x = block(x)
        x = self.post_layernorm(x)
        x = self.layer_norm(x[:, 1:] * x[:, :1])
        return self.box_head(x), self.class_head(x)


def load(weights: Path) -> nn.Module:
    return filled(Owlvit, weights)
