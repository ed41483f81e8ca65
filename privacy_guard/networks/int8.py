"""The transformers in int8.

ONNX Runtime gives a whole activation tensor one range, and a few values in these networks are a
thousand times the rest. Two rescalings, both exact in float, make the ranges even first.
"""

from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from privacy_guard.arrays import Pixels
from privacy_guard.networks.transformer import BLOCKS, Block


class _PerToken(nn.Module):
    """A linear layer that sees each token at the same scale. The outliers sit in a few tokens."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    def forward(self, x: Tensor) -> Tensor:
        # The input comes from a GELU, so its largest value is also its largest magnitude.
        scale = x.amax(dim=-1, keepdim=True).clamp_min(0.1)
        return nn.functional.linear(x / scale, self.weight) * scale + self.bias


def _shift_range(norm: nn.LayerNorm, linear: nn.Linear, peaks: Tensor) -> None:
    """Move half of each channel's excess range from the activations into the weights."""
    scale = (peaks.clamp_min(peaks.median()) / linear.weight.abs().amax(0).clamp_min(1e-3)).sqrt()
    scale /= scale.median()
    norm.weight = nn.Parameter(norm.weight / scale)
    norm.bias = nn.Parameter(norm.bias / scale)
    linear.weight = nn.Parameter(linear.weight * scale)


@torch.no_grad()
def even_out(network: nn.Module, samples: Pixels) -> None:
    """Rescale the network in place. Its float32 outputs stay the same."""
    blocks = [module for module in network.modules() if isinstance(module, Block)]
    pairs = [
        pair
        for block in blocks
        for pair in ((block.layer_norm1, block.qkv), (block.layer_norm2, block.mlp.fc1))
    ]
    peaks: dict[nn.Module, Tensor] = {}

    def record(norm: nn.Module, _: object, output: Tensor) -> None:
        peaks[norm] = output.abs().amax(dim=(0, 1))

    hooks = [norm.register_forward_hook(record) for norm, _ in pairs]
    network(torch.tensor(samples))
    for hook in hooks:
        hook.remove()
    for norm, linear in pairs:
        _shift_range(norm, linear, peaks[norm])
    for block in blocks:
        block.mlp.add_module("fc2", _PerToken(block.mlp.fc2))


def quantise(source: Path, target: Path, seven_bit: bool) -> None:
    """Quantise the blocks' matrix products. Seven-bit weights can't saturate without VNNI."""
    model = onnx.load(source)
    weights = {tensor.name for tensor in model.graph.initializer}
    products = [n.name for n in model.graph.node if n.op_type == "MatMul" and n.input[1] in weights]
    # The quantiser infers shapes again, and trips over those that the exporter left.
    del model.graph.value_info[:]
    quantize_dynamic(
        model,
        target,
        op_types_to_quantize=["MatMul"],
        # Four to a block. The patch embedding before them and the heads after stay in float.
        nodes_to_quantize=products[1 : 1 + 4 * BLOCKS],
        per_channel=True,
        reduce_range=seven_bit,
    )
