"""The encoder block that SigLIP 2 and OWL-ViT share, and how their checkpoints name it."""

from collections.abc import Callable
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 768
HEADS = 12
BLOCKS = 12

Activation = Callable[[Tensor], Tensor]

_WRAPPERS = ("owlvit", "vision_model", "embeddings", "encoder", "self_attn", "attention")


def attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    q, k, v = (torch.unflatten(x, -1, (HEADS, -1)).transpose(1, 2) for x in (query, key, value))
    return functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)


def patches(pixels: Tensor, side: int) -> Tensor:
    """One row for each patch. A matrix product on these is quicker than a convolution."""
    count = pixels.shape[1] // side
    rows = pixels.reshape(-1, count, side, count, side * 3).transpose(2, 3)
    return rows.reshape(-1, count * count, side * side * 3)


class Mlp(nn.Module):
    def __init__(self, activation: Activation) -> None:
        super().__init__()
        self.fc1 = nn.Linear(WIDTH, 4 * WIDTH)
        self.fc2 = nn.Linear(4 * WIDTH, WIDTH)
        self._activation = activation

    def forward(self, x: Tensor) -> Tensor:
        return self.fc2(self._activation(self.fc1(x)))


class Block(nn.Module):
    def __init__(self, activation: Activation, epsilon: float) -> None:
        super().__init__()
        self.layer_norm1 = nn.LayerNorm(WIDTH, epsilon)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.out_proj = nn.Linear(WIDTH, WIDTH)
        self.layer_norm2 = nn.LayerNorm(WIDTH, epsilon)
        self.mlp = Mlp(activation)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.out_proj(attend(*self.qkv(self.layer_norm1(x)).chunk(3, dim=-1)))
        return x + self.mlp(self.layer_norm2(x))


def filled(make: Callable[[], nn.Module], weights: Path, prefix: str = "") -> nn.Module:
    """A network with those tensors of a published checkpoint whose names start with `prefix`."""
    state = {}
    with safe_open(weights, framework="pt") as checkpoint:
        for key in checkpoint.keys():  # noqa: SIM118 (not iterable)
            if key.startswith(prefix):
                name = ".".join(part for part in key.split(".") if part not in _WRAPPERS)
                state[name] = checkpoint.get_tensor(key)
    kernel = state["patch_embedding.weight"]
    state["patch_embedding.weight"] = kernel.permute(0, 2, 3, 1).flatten(1)
    for name in [name for name in state if ".q_proj." in name]:
        projections = [state.pop(name.replace("q_proj", f"{role}_proj")) for role in "qkv"]
        state[name.replace("q_proj", "qkv")] = torch.cat(projections)
    with torch.device("meta"):
        network = make()
    network.load_state_dict(state, assign=True)
    return network.eval()
