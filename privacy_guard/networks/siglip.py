"""The image tower of SigLIP 2 base (patch 16, 224 pixels), giving the two layers that UDF fuses."""

from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 768
HEADS = 12
BLOCKS = 12
PATCH = 16
TOKENS = 196
TAPPED_BLOCK = 10
EPSILON = 1e-6


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    q, k, v = (torch.unflatten(x, -1, (HEADS, -1)).transpose(1, 2) for x in (query, key, value))
    return functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)


class _Mlp(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fc1 = nn.Linear(WIDTH, 4 * WIDTH)
        self.fc2 = nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        return self.fc2(functional.gelu(self.fc1(x), approximate="tanh"))


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layer_norm1 = nn.LayerNorm(WIDTH, EPSILON)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.out_proj = nn.Linear(WIDTH, WIDTH)
        self.layer_norm2 = nn.LayerNorm(WIDTH, EPSILON)
        self.mlp = _Mlp()

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.out_proj(_attend(*self.qkv(self.layer_norm1(x)).chunk(3, dim=-1)))
        return x + self.mlp(self.layer_norm2(x))


class _Pool(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.probe = nn.Parameter(torch.empty(1, 1, WIDTH))
        self.in_proj_weight = nn.Parameter(torch.empty(3 * WIDTH, WIDTH))
        self.in_proj_bias = nn.Parameter(torch.empty(3 * WIDTH))
        self.out_proj = nn.Linear(WIDTH, WIDTH)
        self.layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.mlp = _Mlp()

    def forward(self, x: Tensor) -> Tensor:
        weight, bias = self.in_proj_weight, self.in_proj_bias
        query = functional.linear(self.probe, weight[:WIDTH], bias[:WIDTH])
        key, value = functional.linear(x, weight[WIDTH:], bias[WIDTH:]).chunk(2, dim=-1)
        y = self.out_proj(_attend(query.expand(len(x), -1, -1), key, value))
        return (y + self.mlp(self.layernorm(y)))[:, 0]


class Siglip(nn.Module):
    """(n, 224, 224, 3) bytes in; the pooled output and block 10's mean, each (n, 768), out."""

    def __init__(self) -> None:
        super().__init__()
        self.patch_embedding = nn.Linear(PATCH * PATCH * 3, WIDTH)
        self.position_embedding = nn.Embedding(TOKENS, WIDTH)
        self.layers = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.post_layernorm = nn.LayerNorm(WIDTH, EPSILON)
        self.head = _Pool()

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        x = pixels.to(self.patch_embedding.weight.dtype) / 127.5 - 1
        # The patch convolution as one matrix product, which is quicker in every runtime.
        x = x.reshape(-1, 14, PATCH, 14, PATCH * 3).transpose(2, 3).reshape(-1, TOKENS, WIDTH)
        x = self.patch_embedding(x) + self.position_embedding.weight
        for block in self.layers[:TAPPED_BLOCK]:
            x = block(x)
        tapped = functional.layer_norm(x, (WIDTH,), eps=EPSILON).mean(dim=1)
        for block in self.layers[TAPPED_BLOCK:]:
            x = block(x)
        return self.head(self.post_layernorm(x)), tapped


def load(weights: Path) -> nn.Module:
    """Read the image tower alone from the published checkpoint."""
    state = {}
    with safe_open(weights, framework="pt") as checkpoint:
        for key in checkpoint.keys():  # noqa: SIM118 (not iterable)
            tower, *parts = key.split(".")
            if tower == "vision_model":
                wrappers = ("embeddings", "encoder", "self_attn", "attention")
                name = ".".join(part for part in parts if part not in wrappers)
                state[name] = checkpoint.get_tensor(key)
    kernel = state["patch_embedding.weight"]
    state["patch_embedding.weight"] = kernel.permute(0, 2, 3, 1).flatten(1)
    for name in [name for name in state if ".q_proj." in name]:
        projections = [state.pop(name.replace("q_proj", f"{role}_proj")) for role in "qkv"]
        state[name.replace("q_proj", "qkv")] = torch.cat(projections)
    with torch.device("meta"):
        network = Siglip()
    network.load_state_dict(state, assign=True)
    return network.eval()
