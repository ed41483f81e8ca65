"""A network run by torch: on CUDA for checks, and on the CPU as the float32 reference."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from privacy_guard.arrays import Features, Pixels
from privacy_guard.media.medium import NETWORK_SIDE
from privacy_guard.networks import owlvit, resnet, siglip
from privacy_guard.networks.catalog import Backbone

_LOADERS = {"siglip2": siglip.load, "resnet50": resnet.load, "owlvit": owlvit.load}
_BATCH_PIXELS = 64 * NETWORK_SIDE**2
_WARM_UPS = 3

Forward = Callable[[Tensor], Sequence[Tensor]]


def load_network(backbone: Backbone) -> torch.nn.Module:
    return _LOADERS[backbone.name](backbone.weights)


class TorchEngine:
    def __init__(self, backbone: Backbone, device: str, half: bool = False) -> None:
        on_gpu = device == "cuda"
        network = load_network(backbone).to(device, torch.float16 if half else torch.float32)
        self._layers = backbone.layers
        self._picture = picture = (backbone.side, backbone.side, 3)
        batch = _BATCH_PIXELS // backbone.side**2
        # From pinned memory, the card fetches a batch without a further copy.
        self._staging = torch.empty((batch, *picture), dtype=torch.uint8, pin_memory=on_gpu)
        self._many: Forward = lambda batch: network(batch.to(device, non_blocking=True))
        self._one = _captured(network, picture) if on_gpu else self._many

    def __call__(self, pixels: Pixels) -> Features:
        pictures, most = pixels.reshape(-1, *self._picture), len(self._staging)
        parts = [self._run(pictures[at : at + most]) for at in range(0, len(pictures), most)]
        return {layer: np.concatenate([part[layer] for part in parts]) for layer in self._layers}

    @torch.inference_mode()
    def _run(self, pictures: Pixels) -> Features:
        batch = self._staging[: len(pictures)]
        batch.numpy()[:] = pictures
        outputs = (self._one if len(pictures) == 1 else self._many)(batch)
        # Copying back waits for the card, so the staging area is free again afterwards.
        found = [output.float().cpu().numpy() for output in outputs]
        if not all(np.isfinite(values).all() for values in found):
            raise RuntimeError("the network overflowed")
        return dict(zip(self._layers, found, strict=True))


@torch.inference_mode()
def _captured(network: torch.nn.Module, shape: Sequence[int]) -> Forward:
    """One picture as a CUDA graph. Launching its kernels one by one costs more than they do."""
    picture = torch.zeros((1, *shape), dtype=torch.uint8, device="cuda")
    # Libraries pick their kernels and allocate in the first runs, which a capture forbids.
    stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(_WARM_UPS):
            network(picture)
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        outputs: Sequence[Tensor] = network(picture)

    def replay(batch: Tensor) -> Sequence[Tensor]:
        picture.copy_(batch, non_blocking=True)
        graph.replay()
        return outputs

    return replay
