"""Save a small torch network for ONNX Runtime."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import onnx
import torch


def export(
    network: torch.nn.Module, inputs: dict[str, torch.Tensor], growing: Collection[str], file: Path
) -> None:
    """The inputs that are `growing` may have any number of rows."""
    shapes = {name: {0: torch.export.Dim.DYNAMIC} if name in growing else None for name in inputs}
    program = torch.onnx.export(network.eval(), kwargs=inputs, dynamic_shapes=shapes, verbose=False)
    assert program
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold paths of this computer.
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info]
    for part in parts:
        del part.metadata_props[:]
    onnx.save(model, file)
